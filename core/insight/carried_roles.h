#pragma once

#include "core/data/data_options.h"
#include "core/data/table.h"

namespace lehr {

/// For options made for an earlier form of the table: drops the columns that it no longer has, and returns them.
std::vector<std::string> forgetMissingColumns(DataOptions& options, const Table& table);

} // namespace lehr
