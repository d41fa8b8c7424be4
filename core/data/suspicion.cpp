#include "core/data/suspicion.h"

#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace lehr {
namespace {

constexpr std::size_t inspectedRows = 2000;
constexpr std::size_t fewestTellingRows = 10;

/// In lower case: "SampleID" and "sample_id" both give "sample", "id".
std::vector<std::string> nameWords(std::string_view name)
{
    std::vector<std::string> words;
    bool inWord = false;
    bool afterLower = false;
    for (const char c : name) {
        const bool isUpper = c >= 'A' && c <= 'Z';
        const bool isLower = c >= 'a' && c <= 'z';
        const bool isLetter = isUpper || isLower || c == '#' || (c & 0x80) != 0;
        if (isLetter && (!inWord || (isUpper && afterLower)))
            words.emplace_back();
        if (isLetter)
            words.back() += isUpper ? static_cast<char>(c - 'A' + 'a') : c;
        inWord = isLetter;
        afterLower = isLower;
    }
    return words;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

std::span<const double> firstValues(const Column& column)
{
    return std::span(column.values).first(std::min(column.values.size(), inspectedRows));
}

bool isWhole(const Column& column)
{
    return std::ranges::none_of(firstValues(column), [](double value) { return value > std::floor(value); });
}

bool countsRows(const Column& column)
{
    const auto values = firstValues(column);
    return column.type == ColumnType::Number && isWhole(column)
           && std::ranges::adjacent_find(values, [](double a, double b) { return b != a + 1; }) == values.end();
}

bool looksLikeIdentifier(const Column& column)
{
    if (column.type != ColumnType::Number || column.values.size() < fewestTellingRows || !isWhole(column))
        return false;
    const auto first = firstValues(column);
    constexpr double smallestSerialNumber = 10'000;
    if (!std::ranges::all_of(first, [](double value) { return value >= smallestSerialNumber; }))
        return countsRows(column);
    std::vector<double> values(first.begin(), first.end());
    std::ranges::sort(values);
    return std::ranges::unique(values).size() * 10 <= values.size();
}

/// Whether an input is a target again: nearly the same numbers or, if `inAnyUnits`, a straight function of them.
bool repeatsTarget(const Dataset& dataset, const Feature& input, const Feature& target, bool inAnyUnits)
{
    const Column& inputs = dataset.table->columns[input.column];
    const Column& targets = dataset.table->columns[target.column];
    const std::span rows(dataset.training.tableRows);
    std::vector<std::array<double, 2>> pairs;
    for (const std::uint32_t row : rows.first(std::min(rows.size(), inspectedRows))) {
        if (!std::isnan(inputs.values[row]))
            pairs.push_back({inputs.values[row], targets.values[row]});
    }
    if (pairs.size() < fewestTellingRows)
        return false;

    double meanX = 0;
    double meanY = 0;
    for (const auto& [x, y] : pairs) {
        meanX += x / static_cast<double>(pairs.size());
        meanY += y / static_cast<double>(pairs.size());
    }
    double xx = 0;
    double yy = 0;
    double xy = 0;
    double gap = 0;
    for (const auto& [x, y] : pairs) {
        xx += (x - meanX) * (x - meanX);
        yy += (y - meanY) * (y - meanY);
        xy += (x - meanX) * (y - meanY);
        gap += (x - y) * (x - y);
    }
    return gap < 1e-3 * yy || (inAnyUnits && xy * xy > 0.9999 * xx * yy);
}

} // namespace

bool isNamedAsIdentifier(const Table& table, std::size_t index)
{
    const Column& column = table.columns[index];
    const std::vector<std::string> words = nameWords(column.name);
    if (words.empty() || !table.hasHeader || column.type == ColumnType::Time || !isWhole(column))
        return false;
    if (isAmong(words.back(), {"id", "uuid", "guid", "identifier"}) || isAmong(words.front(), {"id", "uuid", "guid"}))
        return true;
    if (words.size() == 2 && isAmong(words[1], {"number", "no", "nr", "num", "#"}))
        return isAmong(words[0], {"sample", "serial", "row", "record", "case", "line", "run"});
    const bool isRowLabel =
        column.name == generatedColumnName(index)
        || (words.size() == 1 && isAmong(words[0], {"index", "idx", "row", "no", "nr", "#", "unnamed"}));
    return isRowLabel && countsRows(column);
}

std::vector<std::string> suspectInputs(const Dataset& dataset)
{
    std::vector<std::string> warnings;
    const Encoding& encoding = dataset.encoding;
    const bool hasOtherInputs = encoding.inputs.size() > 1;
    for (const Feature& input : encoding.inputs) {
        if (input.isCategory())
            continue;
        if (hasOtherInputs && looksLikeIdentifier(dataset.table->columns[input.column])) {
            warnings.push_back(
                fmt::format("The input {} looks like an identifier. If it is one, ignore it.", inQuotes(input.name)));
        }
        const auto repeated = std::ranges::find_if(encoding.targets, [&](const Feature& target) {
            return repeatsTarget(dataset, input, target, hasOtherInputs);
        });
        if (repeated != encoding.targets.end()) {
            warnings.push_back(fmt::format("The input {} nearly equals the target {}, units aside. Ignore it unless it "
                                           "is known when you predict.",
                                           inQuotes(input.name), inQuotes(repeated->name)));
        }
    }
    return warnings;
}

} // namespace lehr
