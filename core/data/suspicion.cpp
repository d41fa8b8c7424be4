#include "core/data/suspicion.h"

#include "core/data/target_copies.h"
#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace lehr {
namespace {

std::span<const double> firstValues(const Column& column)
{
    constexpr std::size_t inspectedRows = 2000;
    return std::span(column.values).first(std::min(column.values.size(), inspectedRows));
}

bool isWhole(const Column& column)
{
    return std::ranges::none_of(firstValues(column), [](double value) { return value > std::floor(value); });
}

/// The share of the first values that repeat another. A missing one counts as a repeat.
double shareOfRepeats(const Column& column)
{
    const auto first = firstValues(column);
    std::vector<double> values(first.begin(), first.end());
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    const std::size_t different = values.size() - std::ranges::unique(values).size();
    return 1 - static_cast<double>(different) / static_cast<double>(first.size());
}

bool looksLikeIdentifier(const Column& column)
{
    constexpr std::size_t fewestTellingRows = 10;
    constexpr double smallestSerialNumber = 10'000;
    if (column.type != ColumnType::Number || column.values.size() < fewestTellingRows || !isWhole(column))
        return false;
    if (!std::ranges::all_of(firstValues(column), [](double value) { return value >= smallestSerialNumber; }))
        return countsRows(column);
    return shareOfRepeats(column) <= 0.1;
}

/// What pandas and R write before each row. Filtering leaves gaps in it, sampling shuffles it, and joining two tables
/// makes it start again.
bool isSavedIndex(const Column& column, std::size_t index, const std::vector<std::string>& words)
{
    if (column.type != ColumnType::Number || std::ranges::any_of(firstValues(column), [](double x) { return x < 0; }))
        return false;
    const bool isUnnamed = column.name == generatedColumnName(index) || column.name.starts_with("Unnamed: ")
                           || column.name == "...1" || column.name == "level_0";
    if (isUnnamed && index == 0)
        return shareOfRepeats(column) < 0.9;
    if (isUnnamed || (words.size() == 1 && isAmong(words[0], {"index", "idx", "row", "rownames", "no", "nr", "#"})))
        return shareOfRepeats(column) == 0;
    return index == 0 && column.name == "X" && countsRows(column) && column.values.front() == 1;
}

} // namespace

bool isNamedAsIdentifier(const Table& table, std::size_t index)
{
    const Column& column = table.columns[index];
    if (!table.hasHeader || column.type == ColumnType::Time || !isWhole(column))
        return false;
    const std::vector<std::string> words = nameWords(column.name);
    if (isSavedIndex(column, index, words)
        || (words.size() == 1 && isAmong(words[0], {"rep", "replicate", "repetition"})))
        return true;
    if (words.size() == 2 && isAmong(words[1], {"number", "no", "nr", "num", "#", "index"})
        && isAmong(words[0], {"sample", "serial", "row", "record", "case", "line", "run"}))
        return true;
    return !words.empty()
           && (isAmong(words.back(), {"id", "uuid", "guid", "identifier"})
               || isAmong(words.front(), {"id", "uuid", "guid"}));
}

Warnings suspectInputs(const Dataset& dataset)
{
    Warnings warnings;
    const Encoding& encoding = dataset.encoding;
    const std::vector<Column>& columns = dataset.table->columns;
    const bool hasOtherInputs = encoding.inputs.size() > 1;
    for (const Feature& input : encoding.inputs) {
        if (input.isCategory())
            continue;
        if (hasOtherInputs && looksLikeIdentifier(columns[input.column])) {
            warnings.push_back({"identifier",
                                fmt::format("The input {} looks like an identifier, which says nothing of new rows.",
                                            inQuotes(input.name)),
                                {input.name},
                                Remedy{"To leave it out", "ignore", input.name}});
        }
        const auto repeated = std::ranges::find_if(encoding.targets, [&](const Feature& target) {
            return nearlyCopiesTarget(columns[input.column], columns[target.column], hasOtherInputs);
        });
        if (repeated != encoding.targets.end()) {
            warnings.push_back({"near-copy",
                                fmt::format("The input {} nearly equals the target {}, units aside. That flatters the "
                                            "scores, unless it is known when you predict.",
                                            inQuotes(input.name), inQuotes(repeated->name)),
                                {input.name, repeated->name},
                                Remedy{"To leave it out", "ignore", input.name}});
        }
    }
    return warnings;
}

} // namespace lehr
