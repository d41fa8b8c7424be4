#pragma once

#include "core/model/study.h"

namespace lehr {

/// Integer weights count as packed, with their biases and scales as floats.
[[nodiscard]] InferenceCost inferenceCost(const Topology& topology, const TrainingOptions& options);

} // namespace lehr
