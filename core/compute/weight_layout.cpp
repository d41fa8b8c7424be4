#include "core/compute/weight_layout.h"

namespace lehr {

WeightLayout::WeightLayout(const Topology& topology)
    : layerStarts{0}
{
    positions.reserve(topology.weightCount());
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const int fanIn = topology.fanIn(layer);
        const int width = topology.layers[layer].width;
        const std::size_t start = layerStarts.back();
        const std::size_t blockSize = std::size_t{16} * divideUp(fanIn + 1, 4);
        const auto position = [&](int unit, int input) {
            return static_cast<std::uint32_t>(start + unit / 4 * blockSize + input * 4 + unit % 4);
        };

        layerStarts.push_back(start + divideUp(width, 4) * blockSize);
        decayMask.resize(size());
        for (int unit = 0; unit < width; ++unit) {
            for (int input = 0; input < fanIn; ++input) {
                positions.push_back(position(unit, input));
                decayMask[positions.back()] = 1;
            }
        }
        for (int unit = 0; unit < width; ++unit)
            positions.push_back(position(unit, fanIn));
    }
}

} // namespace lehr
