#pragma once

#include "core/model/model.h"

#include <cstddef>
#include <span>
#include <vector>

namespace lehr {

/// One layer of one of a model's networks, as exports store it. The model must outlive it.
struct StoredLayer {
    StoredLayer(const Topology& topology, const Weights& network, std::size_t layer);

    [[nodiscard]] std::span<const float> weightsOf(int unit) const
    {
        return std::span(weights).subspan(static_cast<std::size_t>(unit) * fanIn, fanIn);
    }

    int fanIn;
    int width;
    std::vector<float> weights; // [unit][input]. Whole numbers in an integer format.
    float scale = 1;            // Multiplies every weight.
    std::span<const float> biases;
    std::span<const float> inputScales; // Multiply the inputs first. After an input stage they are part of the weights.
};

/// Each curve's part of a network's heights, and each embedding's [level][number].
[[nodiscard]] std::vector<std::span<const float>> heightsByCurve(const Topology& topology, const Weights& network);
[[nodiscard]] std::vector<std::span<const float>> numbersByEmbedding(const Topology& topology, const Weights& network);

[[nodiscard]] int bitsPerWeight(WeightFormat format);
/// The weights at so many bits each, with the float biases, any scales, and the input stages.
[[nodiscard]] std::size_t storedBytes(const Model& model, int bits);

/// The double that prints as this float does: 0.1, not 0.10000000149011612.
[[nodiscard]] double shortestDouble(float value);

} // namespace lehr
