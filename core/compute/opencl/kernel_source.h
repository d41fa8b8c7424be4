#pragma once

#include "core/compute/opencl/kernel_shape.h"

#include <string>

namespace lehr {

/// The whole OpenCL C program for a problem: its sizes and activations in front of the text in kernels/.
[[nodiscard]] std::string kernelSource(const Problem& problem, const KernelShape& shape);
/// The same network, with kernels/predict.cl in place of the moves.
[[nodiscard]] std::string predictionSource(const Problem& problem, const KernelShape& shape);

/// Parts of it that the matrix kernels share: LAYER(activate) and LAYER(activateWithSlope); and tile.cl, operations.cl
/// and loss.cl, which need the sizes that they name in front of them.
[[nodiscard]] std::string activationSource(const Expression& activation);
[[nodiscard]] std::string operationsAndLossSource(const Problem& problem);

} // namespace lehr
