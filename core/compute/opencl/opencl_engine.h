#pragma once

#include "core/compute/engine.h"
#include "core/compute/opencl/opencl_device.h"

#include <memory>

namespace lehr {

/// Builds the kernels, which takes up to a few seconds if they are not cached.
/// `limits` are the device's own, except in tests, which run every shape on whatever device there is.
[[nodiscard]] std::unique_ptr<PopulationEngine> makeOpenClEngine(OpenClDevice& device, const Problem& problem,
                                                                 const DeviceLimits& limits);

} // namespace lehr
