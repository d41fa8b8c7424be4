#pragma once

#include "core/data/dataset.h"

#include <vector>

namespace lehr {

/// What each column is used for. Throws InputError if the options name a column wrongly or leave no input.
[[nodiscard]] std::vector<ColumnUse> chooseRoles(const Table& table, const DataOptions& options);

/// For each column, whether one of the names or numbers means it. Throws InputError.
[[nodiscard]] std::vector<bool> namedColumns(const Table& table, const std::vector<std::string>& names);

} // namespace lehr
