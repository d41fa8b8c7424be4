#pragma once

#include "core/io/columns/column_reading.h"

namespace lehr {

/// Gives labels that are slips or other spellings of one another the commonest of their spellings. `labels` has one for
/// each word. Returns sentences on what was merged or kept apart, where that could surprise.
[[nodiscard]] std::vector<std::string> mergeSpellings(const ColumnReading& reading,
                                                      std::span<const ColumnCells::WordUse> words,
                                                      std::vector<std::string>& labels);

} // namespace lehr
