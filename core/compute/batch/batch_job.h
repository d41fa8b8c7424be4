#pragma once

#include "core/data/dataset.h"

#include <vector>

namespace lehr {

enum class Optimiser { Momentum, Adam };

/// Matrices are padded to a multiple of this in both directions.
constexpr std::size_t matrixBlock = 32;

constexpr std::size_t paddedToBlocks(std::size_t count)
{
    return (count + matrixBlock - 1) / matrixBlock * matrixBlock;
}

/// What mini-batch training adds to a Problem. Batches pick their rows at random, so the table is kept by rows.
struct BatchJob {
    BatchJob(const Samples& samples, std::size_t batch, Optimiser kind);

    /// The inputs, a 1 for the biases, the targets, a gap where a RowTable has the fold, and the row's weight.
    [[nodiscard]] const float* row(std::size_t index) const { return table.data() + index * stride; }
    [[nodiscard]] std::size_t stepsPerEpoch() const { return (rowCount + batchRows - 1) / batchRows; }

    Optimiser optimiser;
    std::size_t rowCount;
    std::size_t batchRows;
    std::size_t sampleRows; // The table's first rows, on which a network is measured between epochs.
    std::size_t stride;
    std::vector<float> table;
    bool hasWeights; // Otherwise they are all 1.
};

} // namespace lehr
