#pragma once

#include "core/data/dataset.h"

#include <vector>

namespace lehr {

/// What each column is used for. Throws InputError if the options name a column wrongly or leave no input, or if
/// the reader doubts the table.
[[nodiscard]] std::vector<ColumnUse> chooseRoles(const Table& table, const DataOptions& options, EncodingRules rules);

[[nodiscard]] bool isTwoValued(const Column& column, const RowList& rows);

/// For each column, whether one of the names or numbers means it. Throws InputError.
[[nodiscard]] std::vector<bool> namedColumns(const Table& table, const std::vector<std::string>& names);

/// A list of DataOptions, or nothing if it says noColumns and the table has no column of that name.
[[nodiscard]] std::vector<std::string> entriesOf(const Table& table, const std::vector<std::string>& list);

/// For each column, its period in DataOptions::cyclic, or 0. Throws InputError.
[[nodiscard]] std::vector<double> periodsOf(const Table& table, const DataOptions& options);

} // namespace lehr
