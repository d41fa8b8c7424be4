#pragma once

#include "core/io/table/sample.h"

#include <span>
#include <string>
#include <vector>

namespace lehr {

/// A header's fields, lined up with the columns of the rows below it as far as they can be.
[[nodiscard]] std::vector<std::string> alignNames(const SampledRecord& header, std::span<const SampledRecord> below,
                                                  const RowShape& shape);

/// Gives blank names a generated one, and repeated names a number. Returns a warning of the latter, or nothing.
[[nodiscard]] std::string makeNamesUnique(std::vector<Column>& columns);

} // namespace lehr
