#include "core/data/exclusions.h"

#include "core/data/fingerprint.h"
#include "core/data/row_condition.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace lehr {
namespace {

/// The first and the last row of each stretch, from 1.
std::vector<std::pair<std::uint32_t, std::uint32_t>> parseStretches(std::string_view text)
{
    std::vector<std::pair<std::uint32_t, std::uint32_t>> stretches;
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        const std::string_view entry = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
        const auto numberIn = [](std::string_view part) {
            std::uint32_t number = 0;
            const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), number);
            return end == part.data() + part.size() ? number : 0;
        };
        const std::uint32_t first = numberIn(trimmed(entry.substr(0, entry.find('-'))));
        const std::uint32_t last = numberIn(trimmed(entry.substr(entry.find('-') + 1)));
        if (first == 0 || last < first)
            throw InputError(
                fmt::format("The excluded rows must be numbers from 1, such as 3,17,20-25, not {}.", inQuotes(entry)));
        stretches.emplace_back(first, last);
    }
    return stretches;
}

/// Of each row, in the columns that another table has too.
std::vector<std::uint64_t> hashRowsSharedWith(const Table& table, const Table& other)
{
    std::vector<std::uint64_t> hashes(table.rowCount());
    const ColumnFinder finder(other);
    for (const Column& column : table.columns) {
        const std::uint64_t name = hashOf(matchKey(column.name));
        for (std::size_t row = 0, count = finder.find(column.name) ? hashes.size() : 0; row < count; ++row) {
            const double value = column.values[row];
            const bool isLabel = column.hasLabels() && !std::isnan(value);
            hashes[row] +=
                hashWith(name, isLabel ? hashOf(column.labels[static_cast<std::size_t>(value)]) : hashOf(value));
        }
    }
    return hashes;
}

} // namespace

RowList parseRowNumbers(std::string_view text, std::size_t rowCount)
{
    auto stretches = parseStretches(text);
    std::ranges::sort(stretches);
    RowList rows;
    for (const auto& [first, last] : stretches) {
        if (last > rowCount)
            throw InputError(
                fmt::format("Row {} cannot be excluded, since the table has {}.", last, counted(rowCount, "row")));
        for (std::uint32_t row = std::max(first - 1, rows.empty() ? 0 : rows.back() + 1); row < last; ++row)
            rows.push_back(row);
    }
    return rows;
}

std::string rowNumbersText(const RowList& rows)
{
    std::string text;
    for (auto first = rows.begin(); first != rows.end();) {
        auto last = first;
        while (last + 1 != rows.end() && last[1] == *last + 1)
            ++last;
        text += fmt::format("{}{}{}", text.empty() ? "" : ",", *first + 1,
                            last == first ? "" : fmt::format("-{}", *last + 1));
        first = last + 1;
    }
    return text;
}

std::vector<bool> findExcludedRows(const Table& table, const DataOptions& options)
{
    std::vector<bool> isExcluded = rowsWhere(table, options.where, UnknownText::Refuse);
    isExcluded.flip();
    for (const std::uint32_t row : parseRowNumbers(options.excludedRows, table.rowCount()))
        isExcluded[row] = true;
    return isExcluded;
}

void setExcluded(DataOptions& options, const Table& table, const RowList& rows, bool areExcluded)
{
    const RowList before = parseRowNumbers(options.excludedRows, table.rowCount());
    RowList after;
    if (areExcluded)
        std::ranges::set_union(before, rows, std::back_inserter(after));
    else
        std::ranges::set_difference(before, rows, std::back_inserter(after));
    options.excludedRows = rowNumbersText(after);
}

RowList followRows(const RowList& rows, const Table& before, const Table& after)
{
    const std::vector<std::uint64_t> earlier = hashRowsSharedWith(before, after);
    const std::vector<std::uint64_t> later = hashRowsSharedWith(after, before);
    // Of equal rows, those that have stayed in their places are taken first.
    std::vector<bool> isFound(later.size());
    std::unordered_map<std::uint64_t, int> wanted;
    for (const std::uint32_t row : rows) {
        if (row < later.size() && later[row] == earlier[row])
            isFound[row] = true;
        else
            ++wanted[earlier[row]];
    }
    RowList found;
    for (std::uint32_t row = 0; row < later.size(); ++row) {
        const auto entry = wanted.find(later[row]);
        if (isFound[row] || (entry != wanted.end() && entry->second-- > 0))
            found.push_back(row);
    }
    return found;
}

} // namespace lehr
