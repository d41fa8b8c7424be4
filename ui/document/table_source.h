#pragma once

#include "core/io/table_reader.h"

#include <QString>

namespace lehr {

/// Where a table came from: a file, pasted text or an example.
struct TableSource {
    QString filePath;
    QString pastedText;
    std::string example;
    ReadingOptions reading;
};

} // namespace lehr
