#include "core/io/table/column_typing.h"

#include "core/data/text.h"
#include "core/io/table/labels.h"
#include "core/io/table/line_tally.h"
#include "core/io/table/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

namespace lehr {
namespace {

/// A word's text, by its number. Empty for the spellings of a missing number.
std::vector<std::string_view> wordsByNumber(const ColumnCells& cells)
{
    std::vector<std::string_view> words(cells.words.size());
    for (const auto& [text, number] : cells.words)
        words[number] = meansNoNumber(text) ? std::string_view() : text;
    return words;
}

/// Reads "4.2 V", "4.3 V" as numbers, if every word is a number and the same unit. Returns that unit.
std::string_view stripUnit(ColumnCells& cells, std::span<const std::string_view> words, const ReadingOptions& options)
{
    std::string_view unit;
    std::vector<Cell> numbers;
    for (const std::string_view word : words) {
        const std::size_t end = std::min(word.find_first_not_of("0123456789+-., "), word.size());
        numbers.push_back(parseNumber(trimmed(word.substr(0, end)), options.decimal));
        if (word.empty())
            continue;
        if (!numbers.back().isValue() || (unit.empty() ? !isUnit(word.substr(end)) : word.substr(end) != unit))
            return {};
        unit = word.substr(end);
    }
    if (cells.count(CellKind::Word) < cells.count(CellKind::Unmarked, CellKind::EitherOrder))
        return {}; // Among plain numbers, "4.2S" is a slip.
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        const auto number =
            cells.kinds[row] == CellKind::Word ? static_cast<std::size_t>(cells.values[row]) : words.size();
        if (number < words.size() && !words[number].empty())
            cells.replace(row, numbers[number], words[number]);
    }
    return unit;
}

bool hasManyValues(const ColumnCells& cells)
{
    constexpr std::size_t many = 10;
    std::set<double> distinct;
    for (std::size_t row = 0; row < cells.values.size() && distinct.size() <= many; ++row) {
        if (cells.kinds[row] >= CellKind::Unmarked)
            distinct.insert(cells.values[row]);
    }
    return distinct.size() > many;
}

ColumnType chooseType(const ColumnCells& cells, std::span<const std::string_view> words)
{
    const std::size_t numbers = cells.count(CellKind::Unmarked, CellKind::CommaOrThousands);
    const std::size_t times = cells.count(CellKind::Time, CellKind::EitherOrder);
    const std::size_t values = std::max(numbers, times);
    if (values == 0)
        return ColumnType::Category;
    std::size_t strays = std::min(numbers, times);
    for (std::size_t row = 0; row < cells.values.size() && !words.empty(); ++row)
        strays +=
            cells.kinds[row] == CellKind::Word && !words[static_cast<std::size_t>(cells.values[row])].empty() ? 1 : 0;

    // Words among measurements are faults or remarks. Among a few codes, as in "2, 3, 4, 5 or more", they are codes
    // too.
    const std::size_t distinctWords = words.size() - std::ranges::count(words, "");
    const bool areFew = strays == 0 || (strays <= 2 && values >= 3 * strays) || strays * 50 <= values;
    if (areFew || (hasManyValues(cells) && (strays < values || distinctWords <= 2)))
        return numbers >= times ? ColumnType::Number : ColumnType::Time;
    return ColumnType::Category;
}

void blankStrays(const Column& column, ColumnCells& cells, std::span<const std::string_view> words,
                 const TypingContext& context)
{
    const bool isTime = column.type == ColumnType::Time;
    if (!isTime && cells.count(CellKind::Unmarked, CellKind::CommaOrThousands) == cells.values.size())
        return;
    LineTally lines;
    std::string_view example;
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        const Cell cell{cells.kinds[row], cells.values[row]};
        if (cell.isValue() && cell.isTime() == isTime)
            continue;
        cells.values[row] = std::numeric_limits<double>::quiet_NaN();
        const std::string_view text = cell.kind == CellKind::Word ? words[static_cast<std::size_t>(cell.value)]
                                                                  : std::string_view(cells.first(cell.kind).text);
        if (text.empty())
            continue;
        example = example.empty() ? text : example;
        lines.add(context.lines[row]);
    }
    if (lines.count() > 0) {
        context.warnings.push_back(fmt::format("In {}, {} that cannot be read as a {} ({}{}) {} taken as missing: {}.",
                                               inQuotes(column.name), counted(lines.count(), "value"),
                                               isTime ? "time" : "number", lines.count() > 1 ? "such as " : "",
                                               inQuotes(example), lines.count() > 1 ? "were" : "was", lines.text()));
    }
}

} // namespace

void typeColumn(Column& column, ColumnCells cells, const TypingContext& context)
{
    const std::vector<std::string_view> words = wordsByNumber(cells);
    if (const std::string_view unit = stripUnit(cells, words, context.options); !unit.empty())
        context.warnings.push_back(
            fmt::format("The unit {} was taken off the numbers in {}.", inQuotes(unit), inQuotes(column.name)));
    column.type = chooseType(cells, words);
    if (column.type == ColumnType::Category) {
        makeLabels(column, std::move(cells));
        return;
    }

    if (column.type == ColumnType::Time)
        context.conventions.settleTimes(cells, column.name, context.warnings);
    else
        context.conventions.settleNumbers(cells, column.name, context.warnings);
    if (cells.hasPercentages)
        context.warnings.push_back(
            fmt::format("Percentages in {} were read as fractions: 5% is 0.05.", inQuotes(column.name)));
    blankStrays(column, cells, words, context);
    if (column.type == ColumnType::Number && cells.spellings.size() < ColumnCells::mostSpellings) {
        for (const auto& [value, text] : cells.spellings) {
            if (text != column.text(value))
                column.spellings.emplace(value, cleanLabel(text));
        }
    }
    column.values = std::move(cells.values);
}

} // namespace lehr
