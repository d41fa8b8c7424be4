#pragma once

#include "core/io/table_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <string>

namespace lehr::test {

/// "x=1 2; name='a' _": labels are in quotes, times in brackets, and _ is missing.
inline std::string tableText(const Table& table)
{
    std::vector<std::string> columns;
    for (const Column& column : table.columns) {
        std::vector<std::string> cells;
        cells.reserve(column.values.size());
        for (const double value : column.values) {
            cells.push_back(std::isnan(value)                 ? "_"
                            : column.hasLabels()              ? "'" + column.text(value) + "'"
                            : column.type == ColumnType::Time ? "[" + column.text(value) + "]"
                                                              : fmt::to_string(value));
        }
        columns.push_back(fmt::format("{}={}", column.name, fmt::join(cells, " ")));
    }
    return fmt::to_string(fmt::join(columns, "; "));
}

inline std::string warningsText(const Table& table)
{
    std::string text = fmt::to_string(fmt::join(sentencesOf(table.warnings), "\n"));
    for (const Doubt& doubt : table.doubts)
        text += "\nDoubt: " + doubt.text;
    return text;
}

inline Reading readText(std::string text, const ReadingOptions& options = {})
{
    return readTableBytes(std::move(text), "t.csv", options);
}

inline std::filesystem::path ioFile(const std::string& relativePath)
{
    return std::filesystem::path(LEHR_TESTS_DIR) / "io" / relativePath;
}

} // namespace lehr::test
