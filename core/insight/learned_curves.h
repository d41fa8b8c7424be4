#pragma once

#include "core/model/model.h"

#include <span>
#include <vector>

namespace lehr {

/// How a model's curves reshape one input.
struct LearnedCurve {
    std::size_t input = 0;       // Among the encoding's.
    std::vector<double> values;  // In the column's own units, ascending.
    std::vector<double> heights; // One for each. Only their shape has a meaning: they run from 0 to 1, and end no lower
                                 // than they start.
};

/// For each input that has curves, the shape that those of all the networks have most in common. A curve counts by how
/// strongly its network listens to it.
[[nodiscard]] std::vector<LearnedCurve> learnedCurves(const Model& model);

/// The weight from an input neuron to a neuron of the first layer, with all that lies between them: its scale, the
/// overall slope of its curves, or the first number of its embedding.
[[nodiscard]] double strengthOfInput(const Topology& topology, std::span<const float> weights, int input, int unit);

} // namespace lehr
