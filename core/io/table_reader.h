#pragma once

#include "core/data/table.h"
#include "core/model/names.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace lehr {

enum class DateOrder { DayFirst, MonthFirst };
template <>
inline constexpr auto enumNames<DateOrder> = nameList("day-first", "month-first");

/// Each setting overrides what would be detected.
struct ReadingOptions {
    std::optional<char> separator;       // A space stands for runs of blanks.
    std::optional<char> decimal;         // A point or a comma. The other then marks thousands.
    std::optional<std::string> encoding; // UTF-8 unless a byte order mark names another.
    std::optional<int> headerLine;       // From 1; 0 for none.
    std::optional<DateOrder> dateOrder;
    std::optional<std::string> sheet; // Of a workbook, by name or by number from 1.
    /// The label file of an IDX file. Unset: the one beside it that is named as MNIST's are, if there is one.
    std::optional<std::filesystem::path> labels;

    bool operator==(const ReadingOptions&) const = default;
};

struct Reading {
    Table table;
    ReadingOptions used;                 // Every setting filled in; the sheet for a workbook only.
    std::vector<std::string> firstLines; // As they stand in the file, for a preview.
    std::vector<std::string> sheets;     // Of a workbook.
};

/// Reads delimited text, a FANN training file, an IDX file or an .xlsx workbook, plain or in gzip; the path "-" is
/// standard input. Throws InputError. `onProgress` gets the fraction done; a stop request ends the reading with an
/// InputError.
[[nodiscard]] Reading readTable(const std::filesystem::path& path, const ReadingOptions& options = {},
                                const std::function<void(double)>& onProgress = {}, const std::stop_token& stop = {});

/// The same for a file's contents, or pasted text. `name` is the table's, and stands in messages.
[[nodiscard]] Reading readTableBytes(std::string bytes, std::string name, const ReadingOptions& options = {},
                                     const std::function<void(double)>& onProgress = {},
                                     const std::stop_token& stop = {});

} // namespace lehr
