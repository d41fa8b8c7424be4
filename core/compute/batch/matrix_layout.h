#pragma once

#include "core/compute/opencl/kernel_shape.h"

#include <span>

namespace lehr {

/// How the matrix kernels are laid over a device. kernels/matrix_tile.cl and matrix_head.cl explain the terms.
struct MatrixShape {
    bool isStaged = false;
    int productTeam = 1;
    int sliceRows = 4;
    int ownRows = 1;
    int ownVectors = 1;
    int wideWidth = 1;
    int headTeam = 1;
    int headLoads = 1;           // That a member has under way at once.
    std::size_t headWeights = 0; // The most that the head's layers may hold: each row of a batch reads them all.
    std::size_t localFloats = 0;
    bool nativeMath = false;

    /// The work-items for a product of this padded size.
    [[nodiscard]] std::size_t workItems(std::size_t rows, std::size_t columns) const
    {
        return rows * columns / (isStaged ? matrixBlock * matrixBlock : ownRows * ownVectors * wideWidth)
               * (isStaged ? productTeam : 1);
    }
};

[[nodiscard]] MatrixShape tiledShape(const Problem& problem, const DeviceLimits& limits);
/// One work-item for each element of a product: what the benchmark holds the tiles against.
[[nodiscard]] MatrixShape untiledShape(const DeviceLimits& limits);

/// Where a layer lies in the buffers that kernels/matrix_layers.cl describes, in floats. Input scales are the biases of
/// a first layer that has no inputs.
struct MatrixLayer {
    std::size_t fanIn, width;
    std::size_t rows, columns; // Of its padded matrix.
    std::size_t weights, transposed;
    std::size_t inputs, values, deltas;
    // Its activation's learned constants, 16 floats apart, and in `work` each unit's share of their slopes.
    std::size_t constantCount, constants, shares;
    ParameterBlock weightBlock, biasBlock, constantBlock; // Where its parameters lie in Topology's order.
};

struct MatrixLayout {
    MatrixLayout(const Problem& problem, const MatrixShape& shape);

    /// From a chain's arrays in Topology's order, or just the first, to a network's buffer.
    [[nodiscard]] std::vector<float> pack(std::span<const float> state) const;
    /// The first `arrays` back again.
    [[nodiscard]] std::vector<float> unpack(std::span<const float> packed, std::size_t arrays) const;

    std::vector<MatrixLayer> layers;
    std::size_t firstHeadLayer = 0; // One past the last, if the head is only the loss.
    std::size_t headStart = 0;
    std::size_t headPartials = 1; // In Wides.
    std::size_t workStride = 0;
    std::size_t realWeightCount = 0;
    std::size_t matrixCount = 0; // The layers' weights, with the padding.
    std::size_t weightCount = 0; // Those, and then the constants.
    std::size_t networkFloats = 0;

    std::size_t places; // The rows that `work` has room for.
    std::size_t gradientAt = 0, talliesAt = 0, workAt = 0, orderAt = 0, floatCount = 0;
};

} // namespace lehr
