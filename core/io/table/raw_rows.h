#pragma once

#include "core/io/reading_progress.h"
#include "core/io/table/column_cells.h"
#include "core/io/table/row_filter.h"

namespace lehr {

/// A table's rows, before its columns have types.
struct RawRows {
    std::vector<ColumnCells> columns;
    std::vector<std::uint32_t> lines; // Of each row.
};

/// The rows that `filter` accepts. A large text is read on all cores, with the result that one would give.
/// Throws InputError, which calls the text `name`.
[[nodiscard]] RawRows readRows(std::string_view text, const Layout& layout, RowFilter& filter, const std::string& name,
                               const ReadingOptions& options, const ReadingProgress& progress);

} // namespace lehr
