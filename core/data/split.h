#pragma once

#include "core/data/dataset.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lehr {

struct Split {
    SplitKind kind = SplitKind::Random; // Never Automatic.
    RowList training;                   // Shuffled.
    RowList heldOut;                    // In the table's order.
    std::vector<std::uint8_t> folds;    // One for each row of the table; only a training row's has a meaning.
    Warnings warnings;
};

/// Divides `rows`, which are in the table's order. A random split keeps the proportions of `classes`, if given.
/// With lags, whose number must not be automatic, it is by time or by whole series.
/// Unless the split is by time, the first rows keep their `earlierPlaces`, and their copies and groups follow them.
[[nodiscard]] Split splitRows(const Table& table, std::span<const ColumnUse> uses, const RowList& rows,
                              const DataOptions& options, const Column* classes,
                              std::span<const std::int8_t> earlierPlaces = {});

} // namespace lehr
