#pragma once

#include "core/io/columns/column_reading.h"

#include <span>

namespace lehr {

/// Settles "01/02/24": by what a model knows, else by the rest of the column, of the file, or else by its habits.
class DateOrders {
public:
    /// A file that `seemsEuropean` has semicolons or decimal commas.
    DateOrders(std::span<const ColumnCells> columns, bool seemsEuropean, const ReadingOptions& options);

    [[nodiscard]] DateOrder ofFile() const { return m_reported; }

    /// Gives the dates their values, and says so where the file proves nothing.
    void settle(const ColumnReading& reading);

private:
    struct Evidence;

    [[nodiscard]] DateOrder choose(const ColumnReading& reading, const Evidence& evidence) const;

    DateOrder m_order; // Day or month first.
    DateOrder m_reported;
    bool m_isProven = false;
};

} // namespace lehr
