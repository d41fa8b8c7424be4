#pragma once

#include "core/io/reading_progress.h"

#include <optional>
#include <string>
#include <vector>

namespace lehr {

struct SourceText {
    std::string text; // UTF-8, with every line ended by LF or CR LF.
    std::string encoding;
    std::vector<std::string> warnings;
};

/// Decodes as a byte order mark says, or else as `encoding` does. Throws InputError if the result is not text.
[[nodiscard]] SourceText decodeText(std::string bytes, const std::string& name, const std::string& encoding,
                                    const ReadingProgress& progress);

} // namespace lehr
