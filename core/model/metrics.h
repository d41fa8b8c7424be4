#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <cstddef>
#include <lehr/scores.h>

namespace lehr {

struct Predictions;

/// Predictions for these samples, against their table's own values.
[[nodiscard]] Metrics measure(const Predictions& predictions, const Samples& samples, const Table& table,
                              const Encoding& encoding);

/// Each target's mean over the training rows, or each class's share of them.
[[nodiscard]] std::vector<double> constantPrediction(const Dataset& dataset);

struct Evaluation {
    Metrics metrics;
    Warnings warnings;
};

} // namespace lehr
