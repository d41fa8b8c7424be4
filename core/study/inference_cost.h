#pragma once

#include "core/model/study.h"

namespace lehr {

/// Integer weights count as packed, with their biases and scales as floats.
[[nodiscard]] InferenceCost inferenceCost(const Topology& topology, const TrainingOptions& options);

/// For one neuron, as InferenceCost counts them.
[[nodiscard]] std::size_t operationsOf(const Expression& activation);

} // namespace lehr
