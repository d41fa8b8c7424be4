#pragma once

#include "core/model/model.h"

namespace lehr {

/// Gives each layer the scale that loses least, and rounds its weights to whole multiples of that, within ±largest.
[[nodiscard]] Weights roundToIntegers(const Topology& topology, std::vector<float> values, int largest);

/// The state from which blind moves start (core/compute/blind_moves.h).
[[nodiscard]] std::vector<float> blindState(const Topology& topology, const Weights& weights);

/// The weights of a chain's state, with the scales if they are integers.
[[nodiscard]] Weights weightsOfState(const Topology& topology, std::vector<float> state, bool areIntegers);

} // namespace lehr
