#pragma once

#include "core/data/table.h"

#include <span>

// Columns that come from a program, and not from a file. Both functions throw InputError.
namespace lehr {

/// NaN is a missing value. A time is in seconds since 1970.
void addNumbers(Table& table, std::string name, std::vector<double> values, bool areTimes = false);

/// Each code is an index into `labels`. A negative one is missing, and so is an empty label.
void addLabels(Table& table, std::string name, const std::vector<std::string>& labels,
               std::span<const std::int64_t> codes, bool mayBeFreeText);

/// Whether so many distinct labels, in so many cells, are too many to be a category.
[[nodiscard]] bool isFreeText(std::size_t distinct, std::size_t present);

} // namespace lehr
