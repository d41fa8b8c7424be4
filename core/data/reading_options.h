#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lehr {

enum class DateOrder { DayFirst, MonthFirst, YearFirst };

/// What a time of two parts, such as 29:15, counts.
enum class ShortTimes { HoursAndMinutes, MinutesAndSeconds };

/// Among the missing values, this word turns off the search for codes such as -999.
constexpr const char* keepEveryNumber = "none";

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
    std::optional<ShortTimes> shortTimes;
    std::vector<std::string> missingValues;
    bool asRead = false;                    // The reader's doubts become warnings, and stop nothing.
    std::vector<std::string> appended = {}; // The paths of tables with more rows.
    std::vector<std::string> beside = {};   // And of those with more columns.
    std::vector<std::string> renamed = {};  // Each is the name in the file, "=", and the name to use.

    bool operator==(const ReadingOptions&) const = default;
};

/// How a table wrote one column. A model keeps it, and reads that column of a new table in the same way.
struct Notation {
    std::optional<char> decimal;        // Unset if nothing is known of how the column was written.
    std::optional<DateOrder> dateOrder; // Unset without dates such as 01/02/2024.
    std::optional<ShortTimes> shortTimes;
    std::vector<int> zoneMinutes; // The offsets from UTC that its times carried.
    bool hasLocalTimes = false;   // Whether some carried none.
    std::string unit;
    bool hasPrefixes = false;               // As in 4.7k. Then 5m is 0.005, not five metres.
    std::vector<std::string> missingValues; // Those that the user named, and NA where it stood among labels.

    bool operator==(const Notation&) const = default;
};

} // namespace lehr
