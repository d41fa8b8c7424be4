#pragma once

#include "core/data/table.h"

// Two tables made into one. Both functions throw InputError, naming what does not match.
namespace lehr {

/// The columns are matched by name.
void appendRows(Table& table, Table more);

/// A column that both have, with the same cells, is kept once.
void appendColumns(Table& table, Table more);

} // namespace lehr
