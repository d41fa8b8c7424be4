#pragma once

#include "core/model/topology.h"

#include <cstdint>
#include <vector>

namespace lehr {

/// How the kernels arrange a network's weights (kernels/layer.cl). Random numbers are keyed by these positions.
struct WeightLayout {
    explicit WeightLayout(const Topology& topology);

    std::vector<std::size_t> layerStarts;    // Of each layer, and then of the input scales.
    std::vector<std::size_t> constantStarts; // Of each layer's learned constants, which lie four to every 16 floats.
    // The input stage follows, as kernels/input_stage.cl describes it.
    std::size_t firstHeight = 0;
    std::size_t denseCount = 0;   // What comes before this moves at every step.
    std::vector<float> constants; // The stage's, which start there.
    std::size_t firstSource = 0;
    std::size_t paddedCount = 0;
    std::vector<std::uint32_t> positions; // Of each weight in Topology's order.

    /// With the padding; a multiple of 16.
    [[nodiscard]] std::size_t size() const { return paddedCount; }
    /// A network as the kernels read it.
    [[nodiscard]] std::vector<float> network(std::span<const float> weights) const;
    /// Any other array from Topology's order to the kernels', and any array back.
    [[nodiscard]] std::vector<float> padded(std::span<const float> values) const;
    [[nodiscard]] std::vector<float> unpadded(const float* values) const;

private:
    void placeInputStage(const Topology& topology);
};

constexpr int divideUp(int count, int size)
{
    return (count + size - 1) / size;
}

} // namespace lehr
