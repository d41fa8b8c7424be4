#pragma once

#include "core/compute/opencl/kernel_shape.h"

#include <array>
#include <cstdint>
#include <vector>

namespace lehr {

class Eigenbases;

/// Blocks of four lines of factors by four, and where each of a block's sums belongs.
struct BlockTable {
    std::vector<std::array<std::int32_t, 2>> pairs;
    std::vector<std::int32_t> places;
};

/// Kernels read it as it is.
struct QuenchUnit {
    std::int32_t number, position, fanIn, width, weights, biases, inputBasis, deltaBasis;
};

/// What tells the kernels of kernels/quench.cl and dense_solve.cl where everything of one network lies.
struct QuenchTables {
    explicit QuenchTables(const Problem& problem);

    /// The kernels' `bases`.
    [[nodiscard]] std::vector<float> pack(const Eigenbases& bases) const;

    std::vector<std::array<std::int32_t, 4>> turns; // The first makes four lines of zeros.
    std::vector<QuenchUnit> units;
    BlockTable slopes;
    BlockTable moments;
    std::vector<std::array<std::int32_t, 2>> weightPairs; // Padded to a multiple of 128.
};

} // namespace lehr
