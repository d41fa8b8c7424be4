#pragma once

#include "core/compute/engine.h"
#include "core/compute/problem.h"

namespace lehr {

/// Launches each kernel once, since some drivers compile again at that point, and holds the device's numbers to the
/// host's: std::runtime_error if they differ. Returns the seconds that one wave takes over one step, or over
/// one candidate each. A BatchEngine's wave is a slice of a batch.
[[nodiscard]] double warmUp(Engine& engine, const Problem& problem);

} // namespace lehr
