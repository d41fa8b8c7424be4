#include "core/io/table/record_kinds.h"

#include "core/data/text.h"
#include "core/io/table/cell.h"

#include <algorithm>
#include <cmath>

namespace lehr {

namespace {

/// NaN unless the field is a number.
double numberAt(const SampledRecord& record, std::size_t column)
{
    const Cell cell = column < record.fields.size() ? parseNumber(record.fields[column], {}) : Cell{};
    return cell.isValue() ? cell.value : std::nan("");
}

} // namespace

bool isSetting(const SampledRecord& record)
{
    const auto isKey = [](const std::string& field) { return field.ends_with(':') || field.ends_with('='); };
    return record.filledWidth > 1 && (isKey(record.fields[0]) ? !isKey(record.fields[1]) : record.fields[1] == "=");
}

bool labelsAnAxis(const SampledRecord& record)
{
    if (record.filledWidth < 2 || record.contents[0] != Content::Word || isSetting(record)
        || std::ranges::any_of(record.fields[0], isDigit))
        return false;
    std::vector<double> numbers;
    for (std::size_t column = 1; column < record.filledWidth; ++column) {
        if (record.contents[column] == Content::Value)
            numbers.push_back(parseCell(record.fields[column], {}).value);
    }
    return numbers.size() == 1 ? std::ranges::all_of(record.fields[record.filledWidth - 1], isDigit)
                               : !numbers.empty() && std::ranges::is_sorted(numbers);
}

bool hasOnlyNumbers(const SampledRecord& record)
{
    return std::ranges::count(record.contents, Content::Word) == 0;
}

bool headsSpectra(const SampledRecord& record, std::span<const SampledRecord> below)
{
    constexpr std::size_t fewest = 4;
    std::vector<double> numbers;
    for (std::size_t column = record.fields.front().empty() ? 1 : 0; column < record.filledWidth; ++column) {
        const double number = numbers.emplace_back(numberAt(record, column));
        double lowest = HUGE_VAL;
        double highest = -HUGE_VAL;
        for (const SampledRecord& row : below.first(std::min<std::size_t>(below.size(), 100))) {
            lowest = std::fmin(lowest, numberAt(row, column));
            highest = std::fmax(highest, numberAt(row, column));
        }
        const bool isFarOutside = number > highest + (highest - lowest) || number < lowest - 3 * (highest - lowest);
        if (!isFarOutside)
            return false;
    }
    const bool isOrdered = std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end()
                           || std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end();
    return isOrdered && numbers.size() >= fewest && below.size() >= 2 * fewest;
}

bool numbersFewColumns(const SampledRecord& record, std::span<const SampledRecord> below)
{
    const std::size_t first = record.fields.front().empty() ? 1 : 0;
    below = below.first(std::min<std::size_t>(below.size(), 100));
    for (std::size_t column = first; column < record.filledWidth; ++column) {
        const auto isWrittenWhole = [&](const SampledRecord& row) {
            return column < row.filledWidth && std::ranges::all_of(row.fields[column], isDigit);
        };
        const auto wholes = static_cast<std::size_t>(std::ranges::count_if(below, isWrittenWhole));
        if (record.fields[column] != std::to_string(column - first) || (first == 0 && 2 * wholes >= below.size()))
            return false;
    }
    return record.filledWidth >= 3
           && std::ranges::none_of(below, [](const auto& row) { return row.fields[0].empty(); });
}

bool repeatsEvery(std::span<const SampledRecord> records, std::size_t period)
{
    records = records.first(std::min<std::size_t>(records.size(), 60));
    if (records.size() < 3 * period)
        return false;
    const auto differ = [&](std::size_t distance, auto measure) {
        double sum = 0;
        for (std::size_t index = period; index < records.size(); ++index)
            sum += std::abs(measure(records[index]) - measure(records[index - distance]));
        return sum;
    };
    const auto isPeriodic = [&](auto measure) { return 2 * differ(period, measure) < differ(1, measure); };
    for (std::size_t column = 0; column < records.front().filledWidth; ++column) {
        if (isPeriodic([&](const SampledRecord& record) { return numberAt(record, column); }))
            return true;
    }
    return isPeriodic(
        [](const SampledRecord& record) { return static_cast<double>(record.raw.find_first_not_of(" \t")); });
}

bool isMistypedRow(const SampledRecord& record, const RowShape& shape)
{
    if (record.isComment || record.fields.size() != shape.width || isSetting(record) || labelsAnAxis(record))
        return false;
    std::size_t values = 0;
    std::size_t words = 0;
    for (std::size_t column = 0; column < shape.width; ++column) {
        values += record.contents[column] == Content::Value ? 1 : 0;
        const bool isStray = shape.holdsValues[column] && record.contents[column] == Content::Word;
        words += isStray && !isDigit(record.fields[column].back()) && !isDigit(record.fields[column].front()) ? 1 : 0;
    }
    return values > words;
}

bool countsUp(const SampledRecord& record)
{
    std::vector<double> numbers;
    for (std::size_t column = 0; column < record.filledWidth; ++column) {
        if (record.contents[column] != Content::Value)
            continue;
        if (!std::ranges::all_of(record.fields[column], isDigit))
            return false;
        numbers.push_back(labelNumber(record.fields[column]).value_or(0));
    }
    if (numbers.size() < 2
        || std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) != numbers.end())
        return false;
    const bool areYears = numbers.front() >= 1900 && numbers.back() <= 2100;
    return (areYears && record.contents.front() != Content::Value) || (numbers.front() == 0 && numbers.size() >= 5);
}

} // namespace lehr
