#pragma once

#include "core/compute/opencl/opencl_device.h"
#include "core/compute/quench/quench_engine.h"

#include <optional>

namespace lehr {

/// The one program that serves every network's quench on a device. Nothing if the host would do better, as it does
/// beside a CPU's driver, or if the problem is beyond those kernels.
[[nodiscard]] std::optional<std::string> quenchSource(const Problem& problem, const DeviceLimits& limits);

/// Only where there is such a program. `table` holds the problem's rows.
[[nodiscard]] std::unique_ptr<QuenchEngine> makeOpenClQuenchEngine(OpenClDevice& device, const Problem& problem,
                                                                   const DeviceLimits& limits, cl::Buffer table);

} // namespace lehr
