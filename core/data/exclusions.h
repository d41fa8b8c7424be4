#pragma once

#include "core/data/data_options.h"
#include "core/data/table.h"

// The rows that the user has taken out of training and scoring, by their numbers or by a condition.
namespace lehr {

/// The indices, in order, of rows such as "3,17,20-25". Throws InputError, also for a row beyond `rowCount`.
[[nodiscard]] RowList parseRowNumbers(std::string_view text, std::size_t rowCount);
/// The reverse. The rows must be in order.
[[nodiscard]] std::string rowNumbersText(const RowList& rows);

/// One for each row. Throws InputError.
[[nodiscard]] std::vector<bool> findExcludedRows(const Table& table, const DataOptions& options);

/// Adds these rows, which are in order, to those that are excluded by number, or takes them off that list.
void setExcluded(DataOptions& options, const Table& table, const RowList& rows, bool areExcluded);

/// Where these rows of a table stand in a later state of it, which may be sorted or edited. A row that has gone or
/// changed is left out.
[[nodiscard]] RowList followRows(const RowList& rows, const Table& before, const Table& after);

} // namespace lehr
