#pragma once

#include "core/model/topology.h"

#include <cstdint>
#include <vector>

namespace lehr {

/// How the kernels arrange a network's weights (kernels/layer.cl). Random numbers are keyed by these positions.
struct WeightLayout {
    explicit WeightLayout(const Topology& topology);

    std::vector<std::size_t> layerStarts; // Of each layer, and then of the input scales.
    std::size_t paddedCount = 0;
    std::vector<std::uint32_t> positions; // Of each weight in Topology's order.
    std::vector<float> decayMask;         // In the kernels' order: 1 for a weight, 0 for a bias or padding.

    /// With the padding; a multiple of 16.
    [[nodiscard]] std::size_t size() const { return paddedCount; }
    /// From Topology's order to the kernels', and back.
    [[nodiscard]] std::vector<float> padded(std::span<const float> values) const;
    [[nodiscard]] std::vector<float> unpadded(const float* values) const;
};

constexpr int divideUp(int count, int size)
{
    return (count + size - 1) / size;
}

} // namespace lehr
