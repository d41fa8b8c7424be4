#pragma once

#include "core/compute/engine.h"
#include "core/compute/problem.h"

#include <memory>

namespace lehr {

/// The device that needs no driver. It makes the same moves as the kernels, from the same random numbers.
[[nodiscard]] std::unique_ptr<PopulationEngine> makeHostEngine(const Problem& problem, int threadCount);

} // namespace lehr
