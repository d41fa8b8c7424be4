#pragma once

#include "core/data/dataset.h"

#include <span>

namespace lehr {

/// For each row of the table, the first of `rows` that it is a copy of in every input and target; otherwise itself.
/// If it `joinsReplicates`, equal inputs are enough: the same thing was measured again.
/// Rows that are equal by chance, as in a long table of a few switches, are no copies: a new row would equal them too.
[[nodiscard]] RowList findOriginals(const Table& table, std::span<const ColumnUse> uses, const RowList& rows,
                                    bool joinsReplicates);

} // namespace lehr
