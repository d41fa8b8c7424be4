#pragma once

#include "core/io/reading_progress.h"
#include "core/io/table_reader.h"

#include <string_view>

namespace lehr {

/// Finds the table in a text and reads it into `reading`, whose table already has its name. Throws InputError.
void readTextTable(Reading& reading, std::string_view text, const ReadingOptions& options,
                   const ReadingProgress& progress);

} // namespace lehr
