#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

/// The most levels that a category can have.
constexpr std::size_t maximumLevels = 1000;

enum class ColumnType { Number, Category, Text, Time, Empty };

struct Column {
    std::string name; // Unique in its table, never blank.
    ColumnType type = ColumnType::Number;
    /// One a row; NaN is missing. Seconds since 1970 for a time; an index into `labels` for a category or text.
    std::vector<double> values;
    std::vector<std::string> labels; // In code-point order.
    /// How the file spelt the numbers of a column that has few enough to be classes: "1.000", "07".
    std::map<double, std::string> spellings;

    [[nodiscard]] bool hasLabels() const { return type == ColumnType::Category || type == ColumnType::Text; }
    /// One of `values` as a person would write it, or as the file did if that is known; empty if it is missing.
    [[nodiscard]] std::string text(double value) const;
    /// The same, but never in the file's spelling: 1234 for "1,234", so that a misreading shows.
    [[nodiscard]] std::string textAsRead(double value) const;
};

/// "2024-02-01 10:30:00", for seconds since 1970.
[[nodiscard]] std::string timeText(double seconds);

/// Of the pictures that rows hold, in their first columns and line by line. 0 by 0 for any other table.
struct ImageSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t pixels() const { return std::size_t{1} * width * height; }
    bool operator==(const ImageSize&) const = default;
};

/// Typed columns of equal length, as read from a file or generated.
struct Table {
    std::string name;
    std::vector<Column> columns;
    bool hasHeader = true;             // Without one the columns have generated names.
    int declaredTargets = 0;           // How many of the last columns the file itself calls outputs.
    std::vector<std::string> warnings; // What the reader skipped, assumed or could not read.
    ImageSize image;
    bool hasLabelFile = false; // Its last column came from one, and so holds classes unless the user says otherwise.

    [[nodiscard]] std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().values.size(); }
};

/// The name of a column that has none: "column1" for index 0.
[[nodiscard]] std::string generatedColumnName(std::size_t index);

/// The column of this name: exactly, or else as matchKey() sees it.
[[nodiscard]] std::optional<std::size_t> findColumn(const Table& table, std::string_view name);

/// The column that a user means by a name or a number from 1. Throws InputError, listing the names there are.
[[nodiscard]] std::size_t resolveColumn(const Table& table, std::string_view nameOrNumber);

} // namespace lehr
