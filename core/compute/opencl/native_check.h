#pragma once

#include "core/compute/opencl/opencl_device.h"

namespace lehr {

constexpr double allowedNativeError = 2e-6;

/// The largest relative error of the device's own exponential and reciprocal, as kernels/native.cl calls them.
/// `prefix` goes in front of that text.
[[nodiscard]] double nativeMathError(OpenClDevice& device, const std::string& prefix = {});

/// The device's limits, once that error has been measured on a device that would use those functions.
[[nodiscard]] DeviceLimits checkedLimits(OpenClDevice& device);

} // namespace lehr
