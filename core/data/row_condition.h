#pragma once

#include "core/data/table.h"

#include <span>

namespace lehr {

/// Whether text that no row has is a fault. In the table that a condition was written for, it is a slip.
enum class UnknownText { Refuse, Allow };

/// For each row, whether a condition such as `machine == "A" and speed < 80` holds. An empty one holds everywhere.
/// A comparison with a missing value does not hold, except for `!=`. Throws InputError.
[[nodiscard]] std::vector<bool> rowsWhere(std::span<const Column* const> columns, std::string_view condition,
                                          UnknownText unknown);
[[nodiscard]] std::vector<bool> rowsWhere(const Table& table, std::string_view condition,
                                          UnknownText unknown = UnknownText::Allow);

} // namespace lehr
