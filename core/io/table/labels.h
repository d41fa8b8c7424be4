#pragma once

#include "core/io/table/column_cells.h"

namespace lehr {

/// Makes a column of categories, or of free text if its labels hardly repeat, or an empty one if it has none.
void makeLabels(Column& column, ColumnCells cells);

} // namespace lehr
