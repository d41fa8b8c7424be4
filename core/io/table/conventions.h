#pragma once

#include "core/io/table/column_cells.h"

#include <span>
#include <string>
#include <vector>

namespace lehr {

/// Settles "1,234" and "01/02/2024": by the rest of the column, else by the rest of the file, else by the separator.
class Conventions {
public:
    Conventions(std::span<const ColumnCells> columns, char separator, const ReadingOptions& options);

    [[nodiscard]] char decimal() const { return m_decimal; }
    [[nodiscard]] DateOrder dateOrder() const { return m_dateOrder; }

    /// Give the doubtful cells their final values, and say so where the column itself proves nothing.
    void settleNumbers(ColumnCells& cells, const std::string& name, std::vector<std::string>& warnings);
    void settleTimes(ColumnCells& cells, const std::string& name, std::vector<std::string>& warnings) const;

private:
    char m_separator;
    char m_decimal = '.';
    DateOrder m_dateOrder = DateOrder::MonthFirst;
    bool m_isDecimalProven = false;
    bool m_isDateOrderProven = false;
    bool m_hasWarnedOfMarks = false;
};

} // namespace lehr
