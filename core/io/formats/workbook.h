#pragma once

#include "core/io/reading_progress.h"
#include "core/io/table/table_text.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

struct SheetText {
    TableText source;
    std::string sheet;
    std::vector<std::string> sheets;
};

/// The wanted sheet of an .xlsx file, or else the first visible one that holds a table.
/// Throws InputError, which calls the file `name`.
[[nodiscard]] SheetText readWorkbook(std::string_view bytes, const std::string& name,
                                     const std::optional<std::string>& wanted, const ReadingProgress& progress);

} // namespace lehr
