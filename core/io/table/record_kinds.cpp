#include "core/io/table/record_kinds.h"

#include "core/data/text.h"
#include "core/io/table/cell.h"

#include <algorithm>

namespace lehr {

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
