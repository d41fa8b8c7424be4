#pragma once

#include "core/compute/opencl/kernel_shape.h"

#include <string>

namespace lehr {

/// A whole OpenCL C program: sizes and activations in front of the text in kernels/.
struct ProgramText {
    std::string source;
    std::vector<std::int32_t> shape; // For its kernels' last argument. A general program has its sizes and tapes here.
};

/// Whether the general program can hold the network's activations.
[[nodiscard]] bool canInterpret(const Topology& topology);

/// The program for a problem's moves.
[[nodiscard]] ProgramText chainProgram(const Problem& problem, const KernelShape& shape);

/// The same network, with kernels/quench.cl and dense_solve.cl in place of the moves.
[[nodiscard]] ProgramText quenchProgram(const Problem& problem, const KernelShape& shape);

/// The same network, with kernels/predict.cl in place of the moves.
[[nodiscard]] std::string predictionSource(const Problem& problem, const KernelShape& shape);

/// Parts of it that the matrix kernels share: LAYER(activate) and LAYER(activateWithSlope); and tile.cl, operations.cl
/// and loss.cl, which need the sizes that they name in front of them.
[[nodiscard]] std::string activationSource(const Expression& activation);
[[nodiscard]] std::string operationsAndLossSource(const Problem& problem);

/// Its kernel applyNatives replaces each pair (x, y) by 2^x and 1/y.
[[nodiscard]] std::string nativeCheckSource();

} // namespace lehr
