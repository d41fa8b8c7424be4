#pragma once

#include "core/io/reading_progress.h"
#include "core/io/table/layout.h"
#include "core/io/table_reader.h"

namespace lehr {

/// Finds the table in a text and reads it into `reading`, whose table already has its name. `model` may be null.
/// Throws InputError.
void readTextTable(Reading& reading, const TableText& source, const ReadingOptions& options, const ModelNeeds* model,
                   const ReadingProgress& progress);

} // namespace lehr
