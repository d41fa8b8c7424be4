#pragma once

#include "core/io/columns/column_reading.h"

namespace lehr {

/// Whether some cells were read as values, and their text cannot be had from them.
[[nodiscard]] bool lacksTextOfValues(const ColumnCells& cells);

/// Makes a column of categories, or of free text if its labels hardly repeat, or an empty one if it has none.
/// The cells must not lack the text of their values.
void makeLabels(const ColumnReading& reading);

/// Gives a column of numbers the labels of the same cells, read as text.
void addLabelsToNumbers(Column& column, const ColumnCells& text);

} // namespace lehr
