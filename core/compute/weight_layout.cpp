#include "core/compute/weight_layout.h"

#include <algorithm>
#include <bit>
#include <numeric>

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
    firstHeight = layerStarts.back() + std::size_t{16} * divideUp(static_cast<int>(scales.rows), 4);
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) { // Likewise.
        const ParameterBlock learned = topology.constants(layer);
        constantStarts.push_back(firstHeight);
        for (std::size_t index = 0; index < learned.rows; ++index)
            positions[learned.at(index)] = static_cast<std::uint32_t>(firstHeight + index / 4 * 16 + index % 4);
        firstHeight += std::size_t{16} * divideUp(static_cast<int>(learned.rows), 4);
    }
    firstSource = denseCount = paddedCount = firstHeight;
    if (!topology.stage.isEmpty())
        placeInputStage(topology);
}

void WeightLayout::placeInputStage(const Topology& topology)
{
    const InputStage& stage = topology.stage;
    std::vector<float> sources;
    const auto addSource = [&](int input, std::size_t ramps, std::size_t place, int pitch) {
        for (const auto number : {std::size_t(input), ramps, place, std::size_t(pitch)})
            sources.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(number)));
    };
    for (const int input : topology.directInputs())
        addSource(input, 0, 0, 0);

    auto position = positions.begin() + static_cast<std::ptrdiff_t>(topology.curveHeights().offset);
    for (const Curve& curve : stage.curves) {
        addSource(curve.input, curve.rampCount(), denseCount, 0);
        for (std::size_t index = 0; index < curve.rampCount(); ++index) {
            *position++ = static_cast<std::uint32_t>(denseCount + index);
            constants.insert(constants.end(), {curve.ramp(index).factor(), curve.ramp(index).shift()});
        }
        denseCount += std::size_t{16} * divideUp(static_cast<int>(curve.rampCount()), 16);
        constants.resize(2 * (denseCount - firstHeight));
    }

    firstSource = denseCount + constants.size();
    paddedCount = firstSource + std::size_t{16} * divideUp(topology.fanIn(0), 4);
    for (const auto& [input, levels] : stage.embeddings) {
        for (int number = 0; number < stage.embeddingWidth; ++number)
            addSource(input, 0, paddedCount + number, stage.embeddingWidth);
        const int count = levels * stage.embeddingWidth;
        std::iota(position, position + count, static_cast<std::uint32_t>(paddedCount));
        position += count;
        paddedCount += std::size_t{16} * divideUp(count, 16);
    }
    constants.insert(constants.end(), sources.begin(), sources.end());
}

std::vector<float> WeightLayout::network(std::span<const float> weights) const
{
    std::vector<float> result = padded(weights);
    std::ranges::copy(constants, result.begin() + static_cast<std::ptrdiff_t>(denseCount));
    return result;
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
