#include "core/data/column_units.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <ranges>

namespace lehr {
namespace {

/// The numbers of a column of percentages have been divided by 100.
std::string unitInFile(const Notation& notation)
{
    return notation.unit == "%" ? "" : notation.unit;
}

std::string unitOfEntry(const std::string& entry)
{
    if (entry.find('=') == std::string::npos)
        throw InputError(fmt::format("A unit is given as COLUMN=UNIT, such as speed=m/s, not as {}.", inQuotes(entry)));
    return std::string(trimmed(std::string_view(entry).substr(entry.rfind('=') + 1)));
}

/// A run's units may name a column that the table has since lost.
bool isUnitOf(const std::string& entry, const Table& table, std::size_t column)
{
    const std::string name = columnOfEntry(entry);
    const std::optional<std::size_t> found = findColumn(table, name);
    return entry != name && (found ? found == column : name == std::to_string(column + 1));
}

} // namespace

void applyUnits(Encoding& encoding, const std::vector<std::string>& units, const Table* table)
{
    std::map<std::string, std::string> byName;
    for (const std::string& entry : units) {
        const std::string unit = unitOfEntry(entry);
        byName[table ? table->columns[resolveColumn(*table, columnOfEntry(entry))].name : columnOfEntry(entry)] = unit;
    }
    for (auto* features : {&encoding.inputs, &encoding.targets, &encoding.lookback.sources}) {
        for (Feature& feature : *features)
            feature.unit = byName[feature.name];
    }
    if (encoding.lookback)
        encoding.inputs = encoding.lookback.laggedInputs();
}

std::string unitOf(const Feature& feature)
{
    return feature.unit.empty() && !feature.isTime ? unitInFile(feature.notation) : feature.unit;
}

std::string unitOf(const Table& table, std::size_t column, const std::vector<std::string>& units)
{
    for (const std::string& entry : units | std::views::reverse) {
        if (isUnitOf(entry, table, column))
            return unitOfEntry(entry);
    }
    return table.columns[column].type == ColumnType::Time ? "" : unitInFile(table.columns[column].notation);
}

void setUnit(std::vector<std::string>& units, const Table& table, std::size_t column, const std::string& unit)
{
    std::erase_if(units, [&](const std::string& entry) { return isUnitOf(entry, table, column); });
    if (!unit.empty())
        units.push_back(table.columns[column].name + '=' + unit);
}

std::string nameWithUnit(const std::string& name, const std::string& unit)
{
    const bool hasIt = name.ends_with('(' + unit + ')') || name.ends_with('[' + unit + ']');
    return unit.empty() || hasIt ? name : fmt::format("{} ({})", name, unit);
}

} // namespace lehr
