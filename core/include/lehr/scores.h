#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

namespace lehr {

/// How a run ended. It has reached the stop error, or was stopped early, or its energy stopped being finite.
enum class Outcome { Finished, Reached, Stopped, Diverged };

constexpr double notMeasured = std::numeric_limits<double>::quiet_NaN();

/// In the targets' own units.
struct Errors {
    double rmse = notMeasured;
    double mae = notMeasured;
    double maxError = notMeasured;
    double r2 = notMeasured;
};

struct ClassCounts {
    std::size_t rows = 0;      // That have the class.
    std::size_t predicted = 0; // That were given it.
    std::size_t right = 0;     // Both.

    /// NaN where there are no such rows.
    [[nodiscard]] double recall() const { return static_cast<double>(right) / static_cast<double>(rows); }
    [[nodiscard]] double precision() const { return static_cast<double>(right) / static_cast<double>(predicted); }
};

/// How one target's errors are spread, so that those on later rows can be held against them.
struct ErrorProfile {
    std::vector<float> sizes;   // Ascending. Of many rows, only evenly spaced quantiles.
    double bias = 0;            // The mean of measured less predicted.
    double independentRows = 0; // Fewer than the rows, if neighbours have like errors.
};

struct Metrics {
    std::size_t rows = 0;
    Errors overall;                   // Regression, over all targets together.
    std::vector<Errors> targets;      // Regression, for each target.
    double accuracy = notMeasured;    // Classification.
    std::vector<ClassCounts> classes; // Classification, for each class.
    /// Classification with a softmax: the mean of -ln(the true class's probability), which counts as at least 1e-7.
    double logLoss = notMeasured;
    /// For each target, the share of the rows that lie within the 90% interval, or whose class is in the set. Only on
    /// new rows, and for a model that has intervals.
    std::vector<double> coverage = {};
    std::vector<ErrorProfile> profiles = {}; // For each target. Only on rows that the model has not learnt from.
};

/// A model's, or a baseline's, scores on a dataset.
struct Scores {
    Metrics training;
    std::optional<Metrics> heldOut;
    std::size_t excludedRows = 0; // By the user. Neither score has them.

    [[nodiscard]] const Metrics& judged() const { return heldOut ? *heldOut : training; }
};

/// What a network has to beat: the training mean or commonest class, and a linear model.
struct Baselines {
    Scores constant;
    Scores linear;
    std::optional<Scores> persistence = {}; // With lags: the last value that is known.
};

} // namespace lehr
