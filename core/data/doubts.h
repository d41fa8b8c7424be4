#pragma once

#include "core/data/dataset.h"

#include <span>

namespace lehr {

/// Throws InputError for the first of the reader's doubts that bears on how the table is used. `uses` has one for each
/// column, or none if every column in doubt is needed.
void refuseDoubts(const Table& table, std::span<const ColumnUse> uses = {}, bool isTargetGuessed = false);

} // namespace lehr
