#pragma once

#include "core/io/columns/column_reading.h"

#include <span>

namespace lehr {

/// Settles "1,234": by what a model knows, else by the rest of the column, of the file, or else by the separator.
class DecimalMarks {
public:
    DecimalMarks(std::span<const ColumnCells> columns, char separator, const ReadingOptions& options);

    [[nodiscard]] char ofFile() const { return m_decimal; }

    /// Gives the doubtful cells their final values, and says so where the column itself proves nothing.
    void settle(const ColumnReading& reading);

private:
    /// What the column itself, or else its file, suggests.
    [[nodiscard]] char suggestedBy(const ColumnCells& cells) const;
    void settleForModel(const ColumnReading& reading) const;

    char m_separator;
    char m_decimal = '.';
    bool m_isProven = false;
    bool m_hasWarned = false;
};

} // namespace lehr
