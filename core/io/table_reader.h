#pragma once

#include "core/data/table.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace lehr {

/// Each setting overrides what would be detected.
struct ReadingOptions {
    std::optional<char> separator; // A space stands for runs of blanks.
    std::optional<char> decimal;
    std::optional<std::string> encoding; // UTF-8 unless a byte order mark names another.
    std::optional<int> headerLine;       // From 1; 0 for none.

    bool operator==(const ReadingOptions&) const = default;
};

struct Reading {
    Table table;
    ReadingOptions used;                 // Every setting filled in.
    std::vector<std::string> firstLines; // As they stand in the file, for a preview.
};

/// Throws InputError. `onProgress` gets the fraction done; a stop request ends the reading with an InputError.
[[nodiscard]] Reading readTable(const std::filesystem::path& path, const ReadingOptions& options = {},
                                const std::function<void(double)>& onProgress = {}, const std::stop_token& stop = {});

} // namespace lehr
