#pragma once

#include "core/data/bound_feature.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lehr {

/// An encoding's features in a table. Both must outlive it.
struct ColumnMatch {
    std::vector<BoundFeature> inputs;
    std::vector<BoundFeature> targets; // None if they are ignored.
    std::span<const std::uint32_t> unusableRows;
    Warnings warnings;
    // Only for a model with lags.
    std::shared_ptr<const Timeline> timeline = {};
    std::vector<BoundFeature> sources = {};
    std::vector<bool> hasHistory = {}; // For each row: whether enough rows lead up to it, all with their targets.

    /// If the table is a pick of rows from elsewhere: their places there, for messages.
    std::span<const std::uint32_t> rowsInSource = {};

    /// A row's inputs: numbers in their own units, NaN if missing, and each category's level, -1 if it is unknown.
    void readInputs(std::size_t row, std::span<double> values) const
    {
        std::ranges::transform(inputs, values.begin(), [row](const BoundFeature& input) {
            return input.feature().isCategory() ? input.level(row) : input.number(row);
        });
    }
};

/// The column of each input, and then of each target that is required: by name, ignoring order, case and extra columns,
/// or by position where either table has no header. It looks at no values. Throws InputError, naming the columns that
/// are missing.
[[nodiscard]] std::vector<std::size_t> locateFeatures(const Table& table, const Encoding& encoding,
                                                      TargetUse targetUse);

/// Throws InputError as locateFeatures() does.
[[nodiscard]] ColumnMatch matchColumns(const Table& table, const Encoding& encoding, TargetUse targetUse);

} // namespace lehr
