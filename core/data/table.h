#pragma once

#include "core/data/table_file.h"
#include "core/data/warnings.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace lehr {

constexpr std::size_t maximumColumns = 20'000;
/// The most levels that a category can have.
constexpr std::size_t maximumLevels = 1000;
/// Of a category that is an input to an automatic model, which embeds it.
constexpr std::size_t maximumEmbeddedLevels = 100'000;

using RowList = std::vector<std::uint32_t>;

enum class ColumnType { Number, Category, Text, Time, Empty };

struct Column {
    std::string name; // Unique in its table, never blank.
    ColumnType type = ColumnType::Number;
    /// One a row; NaN is missing. Seconds since 1970 for a time; an index into `labels` for a category or text.
    std::vector<double> values;
    std::vector<std::string> labels; // In code-point order.
    /// How the file spelt the numbers of a column that has few enough to be classes: "1.000", "07".
    std::map<double, std::string> spellings;
    Notation notation;
    /// Only where numbers that are equal differ as labels, such as 1.1 and 1.10: each row's index into `labels`.
    std::vector<double> speltAs;
    /// Each row's cell as the file has it, if the reader was asked for that.
    std::vector<std::string> asTyped = {};

    [[nodiscard]] bool hasLabels() const { return type == ColumnType::Category || type == ColumnType::Text; }
    /// One of `values` as a person would write it, or as the file did if that is known; empty if it is missing.
    [[nodiscard]] std::string text(double value) const;
    /// The same, but never in the file's spelling: 1234 for "1,234", so that a misreading shows.
    [[nodiscard]] std::string textAsRead(double value) const;

    /// For use as a category: one key a row, equal where the labels are, and the label of a key.
    [[nodiscard]] const std::vector<double>& labelKeys() const { return speltAs.empty() ? values : speltAs; }
    [[nodiscard]] std::string labelOf(double key) const
    {
        return speltAs.empty() ? text(key) : labels[static_cast<std::size_t>(key)];
    }
};

/// Whether the values count up by one from row to row.
[[nodiscard]] bool countsRows(const Column& column);

constexpr double secondsPerDay = 86400;

/// Whether seconds since 1970 are a date, rather than a time of day or a duration.
[[nodiscard]] constexpr bool isDate(double seconds)
{
    return seconds < 0 || seconds >= 30 * secondsPerDay;
}

/// "2024-02-01 10:30:00", for seconds since 1970.
[[nodiscard]] std::string timeText(double seconds);

/// Of the pictures that rows hold, in their first columns and line by line. 0 by 0 for any other table.
struct ImageSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t pixels() const { return std::size_t{1} * width * height; }
    bool operator==(const ImageSize&) const = default;
};

/// A sign that a table does not account for its file. Nothing is trained or predicted until it is settled.
struct Doubt {
    std::string text;             // Sentences: the place, the cause, and what would settle it.
    std::string column;           // Empty if it is about the rows.
    bool onlyMovesTarget = false; // It matters only if the column was passed over as the default target.
};

/// Typed columns of equal length, as read from a file or generated.
struct Table {
    std::string name;
    std::vector<Column> columns;
    bool hasHeader = true;   // Without one the columns have generated names.
    int declaredTargets = 0; // How many of the last columns the file itself calls outputs.
    Warnings warnings;       // What the reader skipped, assumed or could not read.
    ImageSize image;
    bool hasLabelFile = false; // Its last column came from one, and so holds classes unless the user says otherwise.
    std::vector<Doubt> doubts;
    RowList unusableRows; // In order. They keep their place in a table that is to be predicted, and get no prediction.
    std::optional<TableLink> link; // Unset unless it came from a file.
    FileAccess access;
    bool isFromOutside = false; // It was read from a file or a pipe, not made here or kept in a project.

    [[nodiscard]] std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().values.size(); }
};

[[nodiscard]] bool haveSameCells(const Table& first, const Table& second);

/// The name of a column that has none: "column1" for index 0.
[[nodiscard]] std::string generatedColumnName(std::size_t index);

/// The column of this name: exactly, or else as matchKey() sees it.
[[nodiscard]] std::optional<std::size_t> findColumn(const Table& table, std::string_view name);

/// The same for many names, in a time that does not grow with the table's width. The table must outlive it.
class ColumnFinder {
public:
    explicit ColumnFinder(const Table& table);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// As resolveColumn().
    [[nodiscard]] std::size_t resolve(std::string_view nameOrNumber) const;

private:
    const Table& m_table;
    std::unordered_map<std::string_view, std::size_t> m_byName;
    mutable std::unordered_map<std::string, std::size_t> m_byKey; // Filled when a name is first not found.
};

/// The column that a user means by a name or a number from 1. Throws InputError, listing the names there are.
[[nodiscard]] std::size_t resolveColumn(const Table& table, std::string_view nameOrNumber);

} // namespace lehr
