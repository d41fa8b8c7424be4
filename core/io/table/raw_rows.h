#pragma once

#include "core/io/reading_progress.h"
#include "core/io/table/column_cells.h"
#include "core/io/table/row_filter.h"

namespace lehr {

/// A table's rows, before its columns have types.
struct RawRows {
    std::vector<ColumnCells> columns;
    std::vector<std::uint32_t> lines; // Of each row.
    RowList unusable;                 // Rows that only hold a place. Their cells are empty.
};

struct RowSource {
    const TableText& source;
    const Layout& layout;
    const std::string& name; // For messages.
    std::optional<char> decimal;
    const std::set<std::size_t>& textColumns; // Whose every cell is kept as a word.
};

/// The rows that `filter` takes. A large text is read on all cores, with the result that one would give.
/// Throws InputError.
[[nodiscard]] RawRows readRows(const RowSource& from, RowFilter& filter, const ReadingProgress& progress);

} // namespace lehr
