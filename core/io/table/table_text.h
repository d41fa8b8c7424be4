#pragma once

#include "core/io/table/cell.h"
#include "core/io/table/records.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lehr {

/// A file as lines of fields, with whatever its format states about them. The lines keep the file's numbers.
struct TableText {
    /// A workbook's formulas in one column.
    struct Formulas {
        std::vector<std::size_t> linesWithoutValue;
        std::size_t zeros = 0;
        std::size_t count = 0;
    };

    std::string text;
    std::optional<char> separator;
    std::optional<int> headerLine;
    std::vector<std::string> names; // If they are declared, and so stand on no line of `text`.
    TextPosition start;             // After the declarations.
    std::set<std::size_t> labelColumns;
    int declaredTargets = 0;
    bool hasRowsOfSeveralLines = false; // Each was put on its first line, and the others are empty.
    /// [line - 1][column]: a workbook's numbers and times, whose text is only for show. Other cells are Words.
    std::vector<std::vector<Cell>> typedCells;
    std::map<std::size_t, Formulas> formulas;
    std::vector<std::string> warnings;

    /// The cells of a record's fields.
    void parse(const RecordCursor& record, std::optional<char> decimal, std::vector<Cell>& cells) const
    {
        parseCells(record.fields(), decimal, cells);
        if (typedCells.empty() || record.position().line > typedCells.size())
            return;
        const std::vector<Cell>& typed = typedCells[record.position().line - 1];
        for (std::size_t index = 0; index < typed.size() && index < cells.size(); ++index)
            cells[index] = typed[index].isValue() && !record.fields()[index].empty() ? typed[index] : cells[index];
    }
};

} // namespace lehr
