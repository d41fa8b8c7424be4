#pragma once

#include "core/io/table/sample.h"

#include <string>
#include <vector>

namespace lehr {

/// Where a table lies in a text, and how its lines are cut.
struct Layout {
    RowShape shape;
    std::size_t headerLine = 0; // 0 if there is none.
    std::vector<std::string> headerFields;
    std::vector<std::string> names; // One a column; blank where the header has none.
    TextPosition start;             // After any line that only announces the format.
    TextPosition firstRow;
    int declaredTargets = 0;
    std::vector<std::string> warnings;
};

/// Throws InputError, which calls the text `name`.
[[nodiscard]] Layout findLayout(std::string_view text, const std::string& name, const ReadingOptions& options);

} // namespace lehr
