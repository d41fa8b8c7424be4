#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lehr {

enum class ColumnType { Number, Category, Text, Time, Empty };

struct Column {
    std::string name; // Unique in its table, never blank.
    ColumnType type = ColumnType::Number;
    /// One a row; NaN is missing. Seconds since 1970 for a time; an index into `labels` for a category or text.
    std::vector<double> values;
    std::vector<std::string> labels; // In code-point order.
};

/// Typed columns of equal length, as read from a file or generated.
struct Table {
    std::string name;
    std::vector<Column> columns;
    bool hasHeader = true;             // Without one the columns have generated names.
    std::vector<std::string> warnings; // What the reader skipped, assumed or could not read.

    [[nodiscard]] std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().values.size(); }
};

} // namespace lehr
