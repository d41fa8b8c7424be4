#pragma once

#include "core/compute/batch/batch_job.h"
#include "core/compute/blind_moves.h"
#include "core/data/dataset.h"
#include "core/model/loss.h"
#include "core/model/topology.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace lehr {

enum class MoveKind { Guided, Blind, Classic };

/// Which OpenCL program runs a problem. The general one serves every network, and so is built only once for a device.
enum class Kernels {
    Specialised,
    General,
    Soonest, // The general one, until a specialised one is ready.
};

/// The training rows as every device reads them: [column][stride], with the inputs, the targets, and then each row's
/// fold and its weight. The first rows are repeated after the last, so that a batch or a tile may start at any row.
struct RowTable {
    static constexpr std::size_t repeatedRows = 256;

    explicit RowTable(const Samples& samples);
    /// Another's first rows.
    RowTable(const RowTable& whole, std::size_t rows);
    /// Some rows of the samples, of which there must be at least one.
    RowTable(const Samples& samples, std::span<const std::size_t> rows);

    [[nodiscard]] const float* column(std::size_t index) const { return values.data() + index * stride; }
    /// How many of the first `rows` rows are in the fold.
    [[nodiscard]] std::size_t foldSize(int fold, std::size_t rows) const;

    std::size_t rowCount;
    std::size_t stride;
    std::vector<float> values;
    bool hasWeights; // Otherwise they are all 1.
};

/// What a device is asked to minimise, and how. Specialised kernels depend on everything here but the rows.
struct Problem {
    Topology topology;
    Loss loss = Loss::Mse;
    MoveKind moves = MoveKind::Guided;
    int batchRows = 128;    // For a guided step: a power of two from 32 to RowTable::repeatedRows.
    int largestInteger = 0; // For blind moves: integer weights lie in ±this. 0 for floats.
    std::shared_ptr<const RowTable> table;
    std::size_t scoredRows = 0;      // Networks are ranked on the table's first rows, a fair sample of a large one.
    int validatingFolds = foldCount; // The first so many may be validated on.
    std::shared_ptr<const BatchJob> batches; // For backpropagation, which then has no `table` and no moves.

    Kernels kernels =
        Kernels::Specialised;          // Where there is no general program for the problem, it is specialised anyway.
    double expectedSeconds = HUGE_VAL; // Tells whether building a specialised one will pay.
    bool mayQuench = false;
    /// Other activations for the hidden layers, of which each chain has one. They have as many learned constants as the
    /// topology's. Only for guided moves on the general program.
    std::vector<Expression> variants = {};

    [[nodiscard]] Topology variantTopology(std::size_t variant) const;

    [[nodiscard]] bool hasRowWeights() const { return table ? table->hasWeights : batches && batches->hasWeights; }
    [[nodiscard]] std::size_t rowsPerStep() const
    {
        return moves == MoveKind::Guided ? std::min<std::size_t>(batchRows, table->rowCount)
                                         : scoredRows * blind::visitTurns;
    }
    /// For each parameter, how strongly the weight decay acts in a step that moves it: 0 or 1, but for an embedding's
    /// number, the rows for each one of its level.
    [[nodiscard]] std::vector<float> decayFactors() const;
    /// How many chains fit in about a gigabyte, with their workspaces.
    [[nodiscard]] int affordableChains() const
    {
        const std::size_t neurons = topology.fanIn(0) + topology.neuronCount();
        const std::size_t floats = 8 * topology.weightCount() + neurons * (moves == MoveKind::Blind ? scoredRows : 0);
        return static_cast<int>(std::clamp<std::size_t>((std::size_t{1} << 28) / floats, 1, 1U << 20));
    }
    /// Kernels give the sum of the rows' losses, or the largest; this makes it an energy.
    [[nodiscard]] double energy(double combinedLoss, std::size_t rows) const
    {
        return loss == Loss::Max ? combinedLoss : combinedLoss / static_cast<double>(rows);
    }
};

} // namespace lehr
