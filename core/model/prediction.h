#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lehr {

/// What a model says of some rows: each target in its own units, or each class's probability.
struct Predictions {
    std::size_t width = 1;
    std::vector<double> values; // [row][width]; NaN in a row that cannot be predicted.
    Warnings warnings;
    std::optional<double> threshold = {}; // The model's.

    // These are there only on request.
    std::optional<std::vector<double>> ends = {};      // [row][target][low, high]
    std::optional<double> leastInSet = {};             // For classes: see leastProbabilityInSet().
    std::optional<std::vector<bool>> areOutside = {};  // Whether each row is unlike the training rows.
    std::optional<std::vector<double>> distances = {}; // From each row to the nearest training row.
    std::vector<std::pair<std::string, std::vector<std::string>>> carried = {}; // Columns of the table, by name.

    [[nodiscard]] std::size_t rowCount() const { return values.size() / width; }
    [[nodiscard]] std::span<const double> row(std::size_t index) const { return {&values[index * width], width}; }
    [[nodiscard]] bool isPredicted(std::size_t index) const;
    /// An index into the target's levels. Without a threshold it is the likeliest; the first of several that tie.
    [[nodiscard]] std::optional<std::size_t> classOf(std::size_t index) const;
    /// The classes in a row's set.
    [[nodiscard]] std::vector<std::size_t> setOf(std::size_t index) const;
    /// The low and the high end of a number's interval, which must have been requested.
    [[nodiscard]] std::pair<double, double> endsOf(std::size_t index, std::size_t target) const
    {
        return {(*ends)[2 * (index * width + target)], (*ends)[2 * (index * width + target) + 1]};
    }
};

/// What to give beside the predictions.
struct PredictionRequest {
    std::optional<double> interval; // Its probability.
    bool flagsOutside = false;
    bool measuresDistances = false;
    std::vector<std::string> carried = {}; // Columns, by name or number.
    bool runsFreely = false;               // A model with lags is fed its own predictions.
};

/// One row for each of the samples, in their order. By the reference pass, on all cores when there is much to do.
[[nodiscard]] Predictions predictSamples(const Model& model, const Samples& samples);

struct EncodedTable;

/// Puts the predictions for a table's usable rows in their places among all of its rows, and gathers the warnings.
[[nodiscard]] Predictions inTableOrder(const Predictions& usable, const EncodedTable& encoded);

} // namespace lehr
