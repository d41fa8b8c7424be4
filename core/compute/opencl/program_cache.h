#pragma once

#include "core/compute/opencl/opencl_device.h"

#include <string>

namespace lehr {

/// Builds a program, or loads what an earlier build left on disk for the same source, options, device and driver.
/// A failed build throws std::runtime_error with its log.
[[nodiscard]] cl::Program buildProgram(OpenClDevice& device, const std::string& source);

[[nodiscard]] bool isProgramCached(const OpenClDevice& device, const std::string& source);

} // namespace lehr
