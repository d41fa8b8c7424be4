#include "core/compute/weight_layout.h"

namespace lehr {

WeightLayout::WeightLayout(const Topology& topology)
    : layerStarts{0}
{
    positions.resize(topology.weightCount());
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const int fanIn = topology.fanIn(layer);
        const int width = topology.layers[layer].width;
        const ParameterBlock weights = topology.weights(layer);
        const ParameterBlock biases = topology.biases(layer);
        const std::size_t start = layerStarts.back();
        const std::size_t blockSize = std::size_t{16} * divideUp(fanIn + 1, 4);
        const auto position = [&](int unit, int input) {
            return static_cast<std::uint32_t>(start + unit / 4 * blockSize + input * 4 + unit % 4);
        };

        layerStarts.push_back(start + divideUp(width, 4) * blockSize);
        for (int unit = 0; unit < width; ++unit) {
            for (int input = 0; input < fanIn; ++input)
                positions[weights.at(unit, input)] = position(unit, input);
            positions[biases.at(unit)] = position(unit, fanIn);
        }
    }
    // The scales lie as the biases of a layer without inputs would, so that their gradient is summed in the same way.
    const ParameterBlock scales = topology.inputScales();
    for (std::size_t input = 0; input < scales.rows; ++input)
        positions[scales.at(input)] = static_cast<std::uint32_t>(layerStarts.back() + input / 4 * 16 + input % 4);
    paddedCount = layerStarts.back() + std::size_t{16} * divideUp(static_cast<int>(scales.rows), 4);

    decayMask = padded(topology.decayMask());
}

std::vector<float> WeightLayout::padded(std::span<const float> values) const
{
    std::vector<float> result(size());
    for (std::size_t index = 0; index < positions.size(); ++index)
        result[positions[index]] = values[index];
    return result;
}

std::vector<float> WeightLayout::unpadded(const float* values) const
{
    std::vector<float> result(positions.size());
    for (std::size_t index = 0; index < positions.size(); ++index)
        result[index] = values[positions[index]];
    return result;
}

} // namespace lehr
