#include "core/data/column_renames.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {

ColumnRenames::ColumnRenames(const std::vector<std::string>& entries)
{
    for (const std::string& entry : entries) {
        const std::string_view before = trimmed(std::string_view(entry).substr(0, entry.rfind('=')));
        const std::string_view after = trimmed(std::string_view(entry).substr(entry.rfind('=') + 1));
        if (entry.find('=') == std::string::npos || before.empty() || after.empty())
            throw InputError(fmt::format("A column is renamed as OLD=NEW, not as {}.", inQuotes(entry)));
        m_names.emplace_back(before, after);
    }
}

void ColumnRenames::apply(Table& table) const
{
    std::map<std::size_t, std::string> newNames; // All are found first, so that two names can be swapped.
    for (const auto& [before, after] : m_names) {
        if (findColumn(table, before) || !findColumn(table, after))
            newNames[resolveColumn(table, before)] = after;
    }
    for (const auto& [column, name] : newNames)
        table.columns[column].name = name;
    for (const auto& [column, name] : newNames) {
        if (std::ranges::count(table.columns, name, &Column::name) > 1)
            throw InputError(fmt::format("{} would have two columns called {}. Rename the other one too.", table.name,
                                         inQuotes(name)));
    }
}

Encoding ColumnRenames::undoneIn(Encoding encoding) const
{
    for (auto* features : {&encoding.inputs, &encoding.targets}) {
        for (Feature& feature : *features) {
            const auto found = std::ranges::find_if(
                m_names, [&](const auto& names) { return matchKey(names.second) == matchKey(feature.name); });
            feature.name = found == m_names.end() ? feature.name : found->first;
        }
    }
    return encoding;
}

std::vector<std::string> lackedInputs(const Table& table, const Encoding& encoding)
{
    std::vector<std::string> names = featureNames(encoding.inTableColumns().inputs);
    const ColumnFinder finder(table);
    std::erase_if(names, [&](const std::string& name) { return !table.hasHeader || finder.find(name); });
    return names;
}

} // namespace lehr
