#pragma once

#include "core/io/columns/date_orders.h"
#include "core/io/columns/decimal_marks.h"

namespace lehr {

/// Decides whether a column holds numbers, times or labels. True if its cells are then needed once more, as text.
[[nodiscard]] bool chooseColumnType(const ColumnReading& reading);

/// Gives the column its final values. `text` is its cells as text, if they were needed.
void finishColumn(const ColumnReading& reading, ColumnCells* text, DecimalMarks& marks, DateOrders& orders);

} // namespace lehr
