#include "core/io/columns/column_typing.h"

#include "core/io/columns/clock_times.h"
#include "core/io/columns/labels.h"
#include "core/io/columns/missing_codes.h"
#include "core/io/columns/near_numbers.h"
#include "core/io/columns/quantities.h"
#include "core/io/table/line_tally.h"
#include "core/io/table/vocabulary.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace lehr {
namespace {

/// The column's words. The spellings of a missing number have no text.
std::vector<ColumnCells::WordUse> strayWords(const ColumnReading& reading)
{
    std::vector<ColumnCells::WordUse> words = reading.cells.wordUses();
    for (ColumnCells::WordUse& word : words) {
        if (word.rows == 0 || meansNoNumber(word.text) || reading.isNamedMissing(word.text))
            word = {};
    }
    return words;
}

bool hasMoreValuesThan(const ColumnCells& cells, std::size_t count)
{
    std::set<double> distinct;
    for (std::size_t row = 0; row < cells.values.size() && distinct.size() <= count; ++row) {
        if (cells.kinds[row] >= CellKind::Unmarked)
            distinct.insert(cells.kinds[row] >= CellKind::Date ? static_cast<double>(row) : cells.values[row]);
    }
    return distinct.size() > count;
}

ColumnType guessType(const ColumnReading& reading)
{
    const ColumnCells& cells = reading.cells;
    const std::size_t values = std::max(cells.numberCount(), cells.timeCount());
    if (values == 0)
        return ColumnType::Category;
    std::size_t strays = std::min(cells.numberCount(), cells.timeCount());
    std::size_t distinctWords = 0;
    std::size_t codeRows = 0; // Such as "V45" or "PC 17599".
    for (const auto& [text, rows, firstRow] : strayWords(reading)) {
        strays += rows;
        distinctWords += rows > 0 ? 1 : 0;
        codeRows += !startsLikeNumber(text) && std::ranges::any_of(text, isDigit) ? rows : 0;
    }
    // Words among measurements are faults or remarks. Among a few codes, as in "2, 3, 4, 5 or more", they are codes
    // too.
    const bool areFew = strays == 0 || (strays <= 2 && values >= 3 * strays) || strays * 50 <= values;
    const bool areRemarks = distinctWords <= 2 || (strays < values && 10 * codeRows <= values);
    if (areFew || (areRemarks && hasMoreValuesThan(cells, 10)))
        return cells.numberCount() >= cells.timeCount() ? ColumnType::Number : ColumnType::Time;
    return ColumnType::Category;
}

/// Whole numbers with more digits than a double holds, and few enough to be labels.
bool holdsLongCodes(const ColumnCells& cells)
{
    constexpr std::size_t exactDigits = 15;
    return cells.first(CellKind::Unmarked).text.size() > exactDigits && !hasMoreValuesThan(cells, maximumLevels);
}

/// A model takes a number for a time, or the other way round, only where it fits: Unix time does, a spreadsheet's count
/// of days does not.
void checkTimesAgainstModel(const ColumnReading& reading)
{
    const Feature& feature = *reading.feature;
    const ColumnCells& cells = reading.cells;
    const bool needsDate = isDate(feature.maximum);
    for (std::size_t row = 0; row < cells.values.size() && (feature.isTime || cells.timeCount() > 0); ++row) {
        const double value = cells.values[row];
        if (std::isnan(value))
            continue;
        const bool isTime = cells.kinds[row] >= CellKind::Time;
        const bool isPlausible =
            isTime && feature.isTime
                ? isDate(value) == needsDate || isDate(value) == isDate(feature.minimum)
                : value <= 4 * std::abs(feature.maximum) && (!needsDate || value >= feature.minimum / 4);
        if (!isPlausible) {
            return reading.doubt(fmt::format("The model needs {} in {}, but there is {}.",
                                             !feature.isTime ? "a number"
                                             : needsDate     ? "a date such as " + timeText(feature.maximum)
                                                             : "a time such as " + timeText(feature.maximum),
                                             reading.name(),
                                             reading.quote(isTime ? timeText(value) : fmt::to_string(value), row)));
        }
    }
}

/// Makes missing whatever is not a value of the column's type, and returns how many such cells there were.
std::size_t blankStrays(const ColumnReading& reading)
{
    ColumnCells& cells = reading.cells;
    const bool isTime = reading.column.type == ColumnType::Time;
    if ((isTime ? cells.timeCount() : cells.numberCount()) == cells.values.size())
        return 0;
    const std::vector<ColumnCells::WordUse> words = strayWords(reading);
    LineTally lines;
    ColumnCells::WordUse example;
    std::size_t nearNumbers = 0;
    std::size_t limits = 0;
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        const Cell cell{cells.kinds[row], cells.values[row]};
        if (cell.isValue() && (cell.isTime() == isTime || reading.feature))
            continue;
        cells.values[row] = std::nan("");
        const ColumnCells::WordUse word =
            cell.kind == CellKind::Word
                ? words[static_cast<std::size_t>(cell.value)]
                : ColumnCells::WordUse{cells.first(cell.kind).text, 1, cells.first(cell.kind).row};
        if (word.text.empty())
            continue;
        lines.add(reading.lines[row]);
        const bool isNearNumber = startsLikeNumber(word.text);
        if (example.text.empty() || (isNearNumber && nearNumbers == 0))
            example = word;
        nearNumbers += isNearNumber ? 1 : 0;
        limits += isLimit(word.text) ? 1 : 0;
        if (isNearNumber && reading.feature) // It has a value, and the mean is not it.
            reading.report.unusableRows.push_back(static_cast<std::uint32_t>(row));
    }
    if (lines.count() == 0)
        return 0;

    const std::size_t rows = cells.values.size();
    if (!areStrays(nearNumbers, rows) || 100 * limits > rows) {
        doubtNearNumber(reading, example, nearNumbers);
    } else if (reading.feature && lines.count() == rows) {
        reading.doubt(fmt::format("The model needs {}s in {}, which holds text such as {}.", isTime ? "time" : "number",
                                  reading.name(), reading.quote(example.text, example.firstRow)));
    } else {
        reading.warn("unreadable-cells",
                     fmt::format("In {}, {} that cannot be read as a {} ({}{}) {} {}: {}.", reading.name(),
                                 counted(lines.count(), "value"), isTime ? "time" : "number",
                                 lines.count() > 1 ? "such as " : "", inQuotes(example.text),
                                 lines.count() > 1 ? "were" : "was",
                                 reading.feature && nearNumbers > 0 ? "not used" : "taken as missing", lines.text()));
    }
    return lines.count();
}

std::size_t countNamedMissing(const ColumnReading& reading)
{
    std::size_t count = 0;
    for (const ColumnCells::WordUse& word : reading.cells.wordUses())
        count += reading.isNamedMissing(word.text) ? word.rows : 0;
    return count;
}

void checkEnoughIsLeft(const ColumnReading& reading, std::size_t blanked)
{
    const std::vector<double>& values = reading.cells.values;
    const std::size_t present =
        blanked == 0 ? values.size() : std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    if (2 * present < values.size() && 2 * (present + blanked) >= values.size()) {
        reading.report.doubts.push_back(
            {fmt::format(
                 "The last column, {}, has a number in only {} of {}. Name the column to predict with --target.",
                 reading.name(), present, counted(values.size(), "row")),
             reading.column.name, true});
    }
}

} // namespace

bool chooseColumnType(const ColumnReading& reading)
{
    Column& column = reading.column;
    std::vector<std::string>& missing = column.notation.missingValues;
    missing = reading.options.missingValues;
    if (reading.feature)
        std::ranges::copy(reading.feature->notation.missingValues, std::back_inserter(missing));

    const std::size_t earlierWarnings = reading.report.warnings.size();
    if (!reading.cells.keepsText)
        readQuantities(reading);
    if (const Feature* feature = reading.feature)
        column.type = feature->isCategory() ? ColumnType::Category
                      : feature->isTime     ? ColumnType::Time
                                            : ColumnType::Number;
    else
        column.type = guessType(reading);
    if (column.type == ColumnType::Category) {
        reading.report.warnings.resize(earlierWarnings); // No unit is taken off a label.
        return lacksTextOfValues(reading.cells) || !column.notation.unit.empty() || column.notation.hasPrefixes;
    }
    return column.type == ColumnType::Number && !reading.feature
           && ((reading.cells.hasTwins && reading.cells.wantsSpellings) || holdsLongCodes(reading.cells));
}

void finishColumn(const ColumnReading& reading, ColumnCells* text, DecimalMarks& marks, DateOrders& orders)
{
    Column& column = reading.column;
    ColumnCells& cells = reading.cells;
    if (column.type == ColumnType::Category) {
        if (text)
            cells = std::move(*text);
        return makeLabels(reading);
    }

    marks.settle(reading);
    if (column.type == ColumnType::Time || reading.feature) {
        settleShortTimes(reading);
        settleZones(reading);
        orders.settle(reading);
    }
    if (cells.hasPercentages)
        reading.warn("percentages",
                     fmt::format("Percentages in {} were read as fractions: 5% is 0.05.", reading.name()));
    const std::size_t named = countNamedMissing(reading);
    const std::size_t strays = blankStrays(reading);
    checkEnoughIsLeft(reading, named + strays + blankMissingCodes(reading));
    if (reading.feature)
        checkTimesAgainstModel(reading);

    if (column.type == ColumnType::Number && cells.wantsSpellings) {
        for (const auto& [value, spelling] : cells.spellings) {
            if (spelling != column.text(value))
                column.spellings.emplace(value, cleanLabel(spelling));
        }
    }
    column.values = std::move(cells.values);
    if (text)
        addLabelsToNumbers(column, *text);
}

} // namespace lehr
