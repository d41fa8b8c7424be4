#include "core/data/add_columns.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {

void addNumbers(Table& table, std::string name, std::vector<double> values, bool areTimes)
{
    if (trimmed(name).empty() || std::ranges::count(table.columns, name, &Column::name) > 0)
        throw InputError(fmt::format("A column cannot be named {}: each needs a name of its own.", inQuotes(name)));
    if (table.columns.size() == maximumColumns)
        throw InputError(fmt::format("A table may have at most {} columns.", maximumColumns));
    if (!table.columns.empty() && values.size() != table.rowCount())
        throw InputError(fmt::format("The column {} has {}; the others have {}.", inQuotes(name),
                                     counted(values.size(), "value"), table.rowCount()));
    if (const auto bad = std::ranges::find_if(values, [](double value) { return std::isinf(value); });
        bad != values.end())
        throw InputError(fmt::format("The column {} is infinite in row {}.", inQuotes(name), bad - values.begin() + 1));
    table.columns.push_back({std::move(name), areTimes ? ColumnType::Time : ColumnType::Number, std::move(values)});
}

void addLabels(Table& table, std::string name, const std::vector<std::string>& labels,
               std::span<const std::int64_t> codes, bool mayBeFreeText)
{
    std::map<std::string, double> indices;
    std::vector<const double*> places(labels.size());
    for (const std::int64_t code : codes) {
        if (const std::string_view label = code < 0 ? "" : trimmed(labels.at(code)); !label.empty() && !places[code])
            places[code] = &indices[std::string(label)];
    }
    std::vector<std::string> levels;
    for (auto& [label, index] : indices) {
        index = static_cast<double>(levels.size());
        levels.push_back(label);
    }
    std::vector<double> values(codes.size());
    std::ranges::transform(codes, values.begin(),
                           [&](std::int64_t code) { return code >= 0 && places[code] ? *places[code] : std::nan(""); });
    const std::size_t present = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    addNumbers(table, std::move(name), std::move(values));
    const bool isText = mayBeFreeText ? isFreeText(levels.size(), present) : levels.size() > maximumEmbeddedLevels;
    table.columns.back().type = levels.empty() ? ColumnType::Empty : isText ? ColumnType::Text : ColumnType::Category;
    table.columns.back().labels = std::move(levels);
}

bool isFreeText(std::size_t distinct, std::size_t present)
{
    return distinct > maximumEmbeddedLevels || (distinct > 20 && distinct * 2 > present)
           || (distinct > 5 && distinct * 10 > present * 9);
}

} // namespace lehr
