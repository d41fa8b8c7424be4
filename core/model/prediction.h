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
    std::optional<std::vector<double>> distances; // On request: from each row to the nearest training row.

    [[nodiscard]] std::size_t rowCount() const { return values.size() / width; }
    [[nodiscard]] std::span<const double> row(std::size_t index) const { return {&values[index * width], width}; }
    [[nodiscard]] bool isPredicted(std::size_t index) const;
    /// The likeliest class, as an index into the target's levels; the first of several that tie.
    [[nodiscard]] std::optional<std::size_t> classOf(std::size_t index) const;
};

/// One row for each of the samples, in their order. By the reference pass, on all cores when there is much to do.
[[nodiscard]] Predictions predictSamples(const Model& model, const Samples& samples);

struct EncodedTable;

/// Puts the predictions for a table's usable rows in their places among all of its rows, and gathers the warnings.
[[nodiscard]] Predictions inTableOrder(const Predictions& usable, const EncodedTable& encoded);

} // namespace lehr
