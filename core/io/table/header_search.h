#pragma once

#include "core/io/table/sample.h"

#include <optional>
#include <span>

namespace lehr {

/// The index of the record that names the columns, if one does.
[[nodiscard]] std::optional<std::size_t> findHeader(std::span<const SampledRecord> records, const RowShape& shape);

/// The index of the first row of a table that has no header.
[[nodiscard]] std::size_t findFirstRow(std::span<const SampledRecord> records, const RowShape& shape);

} // namespace lehr
