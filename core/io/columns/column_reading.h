#pragma once

#include "core/data/encoding.h"
#include "core/data/text.h"
#include "core/io/table/column_cells.h"

#include <algorithm>
#include <span>
#include <string>

namespace lehr {

/// Whether so many faults among so many rows are strays, to be named and passed over, rather than a pattern.
[[nodiscard]] constexpr bool areStrays(std::size_t faults, std::size_t rows)
{
    return faults <= 2 || faults * 50 <= rows;
}

/// One column on its way from cells to values.
struct ColumnReading {
    Column& column;
    ColumnCells& cells;
    const ReadingOptions& options;
    std::span<const std::uint32_t> lines; // Of each row.
    Table& report;                        // Takes the warnings, the doubts and the unusable rows.
    /// What the column is to a model, for a table that is read for one. Then no cell's value may depend on another's.
    const Feature* feature = nullptr;

    /// How the model's training table wrote the column. Null if that is not known.
    [[nodiscard]] const Notation* known() const
    {
        return feature && feature->notation.decimal ? &feature->notation : nullptr;
    }
    [[nodiscard]] std::string name() const { return inQuotes(column.name); }
    /// A cell for a message: "4.2S" on line 19.
    [[nodiscard]] std::string quote(std::string_view text, std::size_t row) const
    {
        return inQuotes(text) + " on line " + std::to_string(lines[row]);
    }
    [[nodiscard]] std::string quoteFirst(CellKind kind) const
    {
        return quote(cells.first(kind).text, cells.first(kind).row);
    }
    /// Whether the user has called this spelling missing, here or when the model was trained.
    [[nodiscard]] bool isNamedMissing(std::string_view text) const
    {
        return std::ranges::count(column.notation.missingValues, text) > 0;
    }

    void warn(std::string code, std::string text, std::optional<Remedy> remedy = {}) const
    {
        report.warnings.push_back({std::move(code), std::move(text), {column.name}, std::move(remedy)});
    }
    void doubt(std::string text) const { report.doubts.push_back({std::move(text), column.name}); }
};

} // namespace lehr
