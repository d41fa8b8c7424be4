#pragma once

#include "core/io/table/skipped_lines.h"

namespace lehr {

/// If a skipped line is a second header, with the columns in another order or with more of them: the same text with
/// every row under one header.
[[nodiscard]] std::optional<TableText> joinLogsByName(const TableText& source, const Layout& layout,
                                                      const SkippedLines& skipped);

} // namespace lehr
