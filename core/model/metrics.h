#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace lehr {

constexpr double notMeasured = std::numeric_limits<double>::quiet_NaN();

/// In the targets' own units.
struct Errors {
    double rmse = notMeasured;
    double mae = notMeasured;
    double maxError = notMeasured;
    double r2 = notMeasured;
};

struct Metrics {
    std::size_t rows = 0;
    Errors overall;                // Regression, over all targets together.
    std::vector<Errors> targets;   // Regression, for each target.
    double accuracy = notMeasured; // Classification.
};

/// A model's, or a baseline's, scores on a dataset.
struct Scores {
    Metrics training;
    std::optional<Metrics> heldOut;
};

/// What a network has to beat: the training mean or commonest class, and a linear model.
struct Baselines {
    Scores constant;
    Scores linear;
};

/// By the reference pass, against the table's own values.
[[nodiscard]] Scores score(const Model& model, const Dataset& dataset);
[[nodiscard]] Baselines scoreBaselines(const Dataset& dataset);

} // namespace lehr
