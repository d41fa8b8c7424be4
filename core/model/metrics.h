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

/// The same with the profiles, for rows that the model has not learnt from.
[[nodiscard]] Metrics measureUnseen(const Predictions& predictions, const Samples& samples, const Table& table,
                                    const Encoding& encoding);

/// As [target][row]: measured less predicted, or for classes 1 if the row is wrong. Infinite without a prediction.
[[nodiscard]] std::vector<std::vector<double>> residualsOf(const Predictions& predictions, const Samples& samples,
                                                           const Table& table, const Encoding& encoding);

/// Each target's mean over the training rows, or each class's share of them.
[[nodiscard]] std::vector<double> constantPrediction(const Dataset& dataset);

struct Evaluation {
    Metrics metrics;
    Warnings warnings;
    std::vector<std::uint32_t> rows = {}; // Those that were scored.
};

} // namespace lehr
