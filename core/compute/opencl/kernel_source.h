#pragma once

#include "core/compute/opencl/kernel_shape.h"

#include <string>

namespace lehr {

/// The whole OpenCL C program for a problem: its sizes and activations in front of the text in kernels/.
[[nodiscard]] std::string kernelSource(const Problem& problem, const KernelShape& shape);

} // namespace lehr
