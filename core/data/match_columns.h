#pragma once

#include "core/data/bound_feature.h"

#include <string>
#include <vector>

namespace lehr {

enum class TargetUse { Ignore, Require };

/// An encoding's features in a table. Both must outlive it.
struct ColumnMatch {
    std::vector<BoundFeature> inputs;
    std::vector<BoundFeature> targets; // None if they are ignored.
    std::vector<std::string> warnings;
};

/// By name, ignoring order, case and extra columns; by position where either table has no header.
/// Throws InputError, naming the columns that are missing.
[[nodiscard]] ColumnMatch matchColumns(const Table& table, const Encoding& encoding, TargetUse targetUse);

} // namespace lehr
