#pragma once

#include "core/data/table.h"

#include <functional>
#include <limits>
#include <memory>
#include <set>

namespace lehr::test {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

inline Column numbers(std::string name, std::vector<double> values)
{
    return {std::move(name), ColumnType::Number, std::move(values)};
}

inline Column generated(std::string name, int rows, const std::function<double(int)>& valueOfRow)
{
    Column column{std::move(name)};
    for (int row = 0; row < rows; ++row)
        column.values.push_back(valueOfRow(row));
    return column;
}

/// An empty cell is missing.
inline Column words(std::string name, const std::vector<std::string>& cells, ColumnType type = ColumnType::Category)
{
    std::set<std::string> labels(cells.begin(), cells.end());
    labels.erase("");
    Column column{std::move(name), type, {}, {labels.begin(), labels.end()}};
    for (const std::string& cell : cells)
        column.values.push_back(cell.empty() ? gap
                                             : static_cast<double>(std::distance(labels.begin(), labels.find(cell))));
    return column;
}

inline std::shared_ptr<Table> tableOf(std::vector<Column> columns, bool hasHeader = true)
{
    return std::make_shared<Table>(Table{"t.csv", std::move(columns), hasHeader});
}

} // namespace lehr::test
