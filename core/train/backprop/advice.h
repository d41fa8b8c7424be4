#pragma once

#include "core/model/training_options.h"

namespace lehr {

/// Why, if the network is too large for annealing to be sensible and Adam can train it instead. Otherwise empty.
[[nodiscard]] std::string adviseAdam(const Topology& topology, const TrainingOptions& options);

} // namespace lehr
