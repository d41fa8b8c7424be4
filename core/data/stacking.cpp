#include "core/data/stacking.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

std::string contentOf(const Column& column)
{
    const auto cell = std::ranges::find_if(column.values, [](double value) { return !std::isnan(value); });
    return fmt::format("{}{} such as {}",
                       column.hasLabels()                ? "text"
                       : column.type == ColumnType::Time ? "times"
                                                         : "numbers",
                       column.notation.unit.empty() ? "" : " in " + column.notation.unit,
                       inQuotes(cell == column.values.end() ? "" : column.text(*cell)));
}

/// Whole numbers may be labels, as in a column of part numbers some of which have a letter.
bool canStack(const Column& upper, const Column& lower)
{
    const auto mayBeLabels = [](const Column& column) {
        return column.hasLabels()
               || (column.type == ColumnType::Number
                   && std::ranges::none_of(column.values, [](double value) { return value > std::floor(value); }));
    };
    if (upper.type == ColumnType::Empty || lower.type == ColumnType::Empty)
        return true;
    if (upper.hasLabels() || lower.hasLabels())
        return mayBeLabels(upper) && mayBeLabels(lower);
    return upper.type == lower.type
           && (upper.notation.unit == lower.notation.unit || upper.notation.unit.empty()
               || lower.notation.unit.empty());
}

/// The labels of both, and each row's index among them.
std::pair<std::vector<std::string>, std::vector<double>> stackedLabels(const Column& upper, const Column& lower)
{
    std::map<std::string, double> indices;
    std::vector<const double*> cells;
    for (const Column* column : {&upper, &lower}) {
        std::map<double, const double*> known;
        for (const double key : column->labelKeys()) {
            if (!std::isnan(key) && !known.contains(key))
                known[key] = &indices[column->labelOf(key)];
            cells.push_back(std::isnan(key) ? nullptr : known[key]);
        }
    }
    std::vector<std::string> labels;
    for (auto& [label, index] : indices) {
        index = static_cast<double>(labels.size());
        labels.push_back(label);
    }
    std::vector<double> keys(cells.size());
    std::ranges::transform(cells, keys.begin(), [](const double* index) { return index ? *index : std::nan(""); });
    return {labels, keys};
}

void stackColumn(Column& upper, const Column& lower)
{
    upper.asTyped.insert(upper.asTyped.end(), lower.asTyped.begin(), lower.asTyped.end());
    if (upper.type == ColumnType::Empty)
        upper.notation = lower.notation;
    if (upper.hasLabels() || lower.hasLabels()) {
        std::tie(upper.labels, upper.values) = stackedLabels(upper, lower);
        const bool isText = upper.type != ColumnType::Category && lower.type != ColumnType::Category
                            && (upper.type == ColumnType::Text || lower.type == ColumnType::Text);
        upper.type = isText || upper.labels.size() > maximumEmbeddedLevels ? ColumnType::Text : ColumnType::Category;
        upper.speltAs.clear();
        upper.spellings.clear();
        return;
    }
    if (!upper.speltAs.empty() || !lower.speltAs.empty())
        std::tie(upper.labels, upper.speltAs) = stackedLabels(upper, lower);
    upper.type = upper.type == ColumnType::Empty ? lower.type : upper.type;
    upper.spellings.insert(lower.spellings.begin(), lower.spellings.end());
    upper.values.insert(upper.values.end(), lower.values.begin(), lower.values.end());
}

/// What the reader said of the other table, and who may read it. Its rows start at `firstRow`.
void adoptRemarks(Table& table, Table& more, std::size_t firstRow)
{
    for (Warning& warning : more.warnings)
        table.warnings.push_back({warning.code, more.name + ": " + warning.text, warning.columns, warning.remedy});
    for (Doubt& doubt : more.doubts)
        table.doubts.push_back({more.name + ": " + doubt.text, doubt.column, doubt.onlyMovesTarget});
    for (const std::uint32_t row : more.unusableRows)
        table.unusableRows.push_back(static_cast<std::uint32_t>(firstRow + row));
    std::ranges::sort(table.unusableRows);
    table.access.permissions &= more.access.permissions;
    if (table.access.group != more.access.group)
        table.access.permissions &= ~std::filesystem::perms::group_all;
    table.isFromOutside |= more.isFromOutside;
}

/// Empty if there are none.
std::string lackedColumns(const Table& table, const Table& other)
{
    const ColumnFinder finder(table);
    std::vector<std::string> names;
    for (const Column& column : other.columns) {
        if (!finder.find(column.name))
            names.push_back(column.name);
    }
    return names.empty() ? "" : fmt::format(" {} lacks {}.", table.name, quotedList(names));
}

} // namespace

void appendRows(Table& table, Table more)
{
    const std::string start = fmt::format("The rows of {} cannot be added to {}", more.name, table.name);
    if (const std::string lacks = lackedColumns(more, table) + lackedColumns(table, more); !lacks.empty())
        throw InputError(start + ", since their columns differ." + lacks);
    const std::size_t firstRow = table.rowCount();
    const ColumnFinder finder(more);
    for (Column& column : table.columns) {
        const Column& lower = more.columns[finder.resolve(column.name)];
        if (!canStack(column, lower)) {
            throw InputError(fmt::format("{}. Its column {} holds {}, and that of {} holds {}.", start,
                                         inQuotes(column.name), contentOf(lower), table.name, contentOf(column)));
        }
        stackColumn(column, lower);
    }
    adoptRemarks(table, more, firstRow);
}

void appendColumns(Table& table, Table more)
{
    const std::string start = fmt::format("The columns of {} cannot be put beside {}", more.name, table.name);
    if (more.rowCount() != table.rowCount()) {
        throw InputError(fmt::format("{}. It has {}, and {} has {}.", start, counted(more.rowCount(), "row"),
                                     table.name, table.rowCount()));
    }
    if (table.columns.size() + more.columns.size() > maximumColumns)
        throw InputError(fmt::format("{}. A table may have at most {} columns.", start, maximumColumns));
    const ColumnFinder finder(table);
    std::vector<Column> added;
    for (Column& column : more.columns) {
        if (!more.hasHeader)
            column.name = generatedColumnName(table.columns.size() + added.size());
        const auto twin = finder.find(column.name);
        for (std::size_t row = 0; twin && row < table.rowCount(); ++row) {
            const Column& own = table.columns[*twin];
            if (own.textAsRead(own.values[row]) != column.textAsRead(column.values[row])) {
                throw InputError(fmt::format("{}. Both have a column {}, and they differ in row {}. Put the rows in "
                                             "the same order, or rename one column.",
                                             start, inQuotes(column.name), row + 1));
            }
        }
        if (!twin)
            added.push_back(std::move(column));
    }
    std::ranges::move(added, std::back_inserter(table.columns));
    table.declaredTargets = 0;
    table.hasLabelFile = false;
    adoptRemarks(table, more, 0);
}

} // namespace lehr
