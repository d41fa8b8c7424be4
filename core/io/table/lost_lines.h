#pragma once

#include "core/io/table/raw_rows.h"
#include "core/io/table/skipped_lines.h"

namespace lehr {

/// Asks whether the rows account for the file's lines. A title, a line of totals or a few damaged rows are ordinary.
/// Many lost rows are not, nor is a skipped line that says what the rows below it are.
[[nodiscard]] std::vector<Doubt> doubtSkippedLines(const SkippedLines& skipped, const Layout& layout,
                                                   const RawRows& rows, const ReadingOptions& options);

} // namespace lehr
