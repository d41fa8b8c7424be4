#pragma once

#include "core/model/run.h"

// Several runs on the very same rows, so that their scores can be compared.
namespace lehr {

struct RunOnRows {
    std::shared_ptr<const Run> run;
    Metrics metrics = {};
    double error = notMeasured; // The RMSE over all targets, or the share of wrong rows.
};

/// The first run's error less the second's, row by row.
struct PairedDifference {
    std::size_t first = 0; // Among SideBySide::runs. It is never the better one.
    std::size_t second = 0;
    double difference = notMeasured;
    double low = notMeasured; // With a probability of 95%, the intervals of all pairs hold together.
    double high = notMeasured;

    [[nodiscard]] bool isClear() const { return low > 0; }
};

/// Something in which the runs differ, with its value in each.
struct RunDifference {
    std::string label;
    std::vector<std::string> values;
};

struct SideBySide {
    std::vector<RunOnRows> runs; // In the order given.
    std::size_t best = 0;
    std::vector<PairedDifference> pairs; // Those with the best run first.
    std::vector<RunDifference> differences;
    std::string rows;    // A sentence: which rows these are.
    std::string verdict; // Sentences: which run is the best, and whether that is more than chance.
    Warnings warnings;

    /// Tables to show, each with its header first.
    using Cells = std::vector<std::vector<std::string>>;
    [[nodiscard]] Cells scoreCells() const;
    [[nodiscard]] Cells pairCells() const;
    [[nodiscard]] Cells differenceCells() const;
};

/// On those wanted rows of a table that none of the runs has learnt from, and that all can predict. `isOwnTable` says
/// that they were trained on an earlier state of it. A run that predicts something else than the last one is left out,
/// with a warning. Throws InputError if too few rows are left.
[[nodiscard]] SideBySide putSideBySide(const std::vector<std::shared_ptr<const Run>>& runs, const Table& table,
                                       std::vector<bool> isWanted, bool isOwnTable);

} // namespace lehr
