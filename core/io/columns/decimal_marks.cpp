#include "core/io/columns/decimal_marks.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

CellKind groupedKind(char decimal)
{
    return decimal == ',' ? CellKind::PointOrThousands : CellKind::CommaOrThousands;
}

char otherMark(char decimal)
{
    return decimal == ',' ? '.' : ',';
}

void readAsThousands(ColumnCells& cells, std::size_t row)
{
    const double product = cells.values[row] * 1000; // Whole but for rounding, unless a prefix has scaled it.
    const double thousands = std::abs(product - std::round(product)) < 1e-7 ? std::round(product) : product;
    if (auto spelling = cells.spellings.extract(cells.values[row])) {
        spelling.key() = thousands;
        cells.spellings.insert(std::move(spelling));
    }
    cells.values[row] = thousands;
}

bool provesItsMark(const ColumnCells& cells)
{
    const std::size_t commas = cells.count(CellKind::Comma);
    const std::string& proof = cells.first(commas > 0 ? CellKind::Comma : CellKind::Point).text;
    const bool hasBothMarks = proof.find('.') != std::string::npos && proof.find(',') != std::string::npos;
    return cells.count(CellKind::Point) + commas > 1 || hasBothMarks;
}

} // namespace

DecimalMarks::DecimalMarks(std::span<const ColumnCells> columns, char separator, const ReadingOptions& options)
    : m_separator(separator)
{
    // Columns that are mostly words have no say: "1.2" may be a version, and "3,4" a list.
    const auto total = [&](CellKind kind) {
        std::size_t sum = 0;
        for (const ColumnCells& cells : columns)
            sum += cells.numberCount() >= cells.words.size() ? cells.count(kind) : 0;
        return sum;
    };
    m_isProven = total(CellKind::Point) + total(CellKind::Comma) > 0;
    // Thousands marks seldom come without a number below 1000, which has none.
    const bool commaSeemsDecimal = total(CellKind::CommaOrThousands) > total(CellKind::PointOrThousands)
                                   && (separator == ';' || (separator != ',' && total(CellKind::Unmarked) == 0));
    const bool isComma = m_isProven ? total(CellKind::Comma) > total(CellKind::Point) : commaSeemsDecimal;
    m_decimal = options.decimal.value_or(isComma ? ',' : '.');
}

char DecimalMarks::suggestedBy(const ColumnCells& cells) const
{
    const std::size_t points = cells.count(CellKind::Point);
    const std::size_t commas = cells.count(CellKind::Comma);
    if (points == commas)
        return m_decimal;
    const char mark = commas > points ? ',' : '.';
    // One slip, such as "1,5" among "1.234" and "2.345", must not multiply the rest by a thousand.
    if (!provesItsMark(cells) && cells.count(groupedKind(mark)) > 1)
        return cells.count(CellKind::CommaOrThousands) > cells.count(CellKind::PointOrThousands) ? ',' : '.';
    return mark;
}

void DecimalMarks::settle(const ColumnReading& reading)
{
    if (reading.known())
        return settleForModel(reading);
    ColumnCells& cells = reading.cells;
    const char mark = suggestedBy(cells);
    reading.column.notation.decimal = mark;
    const CellKind grouped = groupedKind(mark);
    for (std::size_t row = 0; row < cells.values.size() && cells.count(grouped) > 0; ++row) {
        if (cells.kinds[row] == grouped)
            readAsThousands(cells, row);
    }

    if (const CellKind odd = mark == ',' ? CellKind::Point : CellKind::Comma; cells.count(odd) > 0) {
        reading.warn("decimal-mark",
                     fmt::format("The column {} mixes decimal points and commas: {} was read as {}. Name the decimal "
                                 "mark (--decimal) to take the others as missing.",
                                 reading.name(), inQuotes(cells.first(odd).text), cells.values[cells.first(odd).row]));
    }
    const bool isFractionDoubtful = !m_isProven && (mark == ',' || m_separator == ';');
    const CellKind doubtful = cells.count(grouped) > 0 || !isFractionDoubtful ? grouped : groupedKind(otherMark(mark));
    if (provesItsMark(cells) || cells.count(doubtful) == 0 || std::exchange(m_hasWarned, true))
        return;
    reading.warn("decimal-mark",
                 fmt::format("Numbers such as {} in {} were read as {}.", inQuotes(cells.first(doubtful).text),
                             reading.name(), cells.values[cells.first(doubtful).row]),
                 Remedy{"For the other reading", "decimal", std::string{otherMark(mark)}});
}

/// The other rows may contradict a reading, and so stop the table, but they never change it.
void DecimalMarks::settleForModel(const ColumnReading& reading) const
{
    ColumnCells& cells = reading.cells;
    const char trained = *reading.known()->decimal;
    const char suggested = suggestedBy(cells);
    const double largest = std::max(std::abs(reading.feature->minimum), std::abs(reading.feature->maximum));
    bool hasDoubted = false;
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        const CellKind kind = cells.kinds[row];
        if (kind != CellKind::PointOrThousands && kind != CellKind::CommaOrThousands)
            continue;
        // A column that never came near a thousand has no thousands marks.
        const bool isFarTooLarge = largest < 1000 && 1000 * std::abs(cells.values[row]) > 10 * largest;
        const bool isGrouped = kind == groupedKind(trained) && !isFarTooLarge;
        if (m_isProven && isGrouped != (kind == groupedKind(suggested)) && !std::exchange(hasDoubted, true)) {
            const double fraction = cells.values[row];
            reading.doubt(
                fmt::format("In {}, {} has two readings: {:g} by the model's training table, and {:g} by this "
                            "table's other numbers. Name this table's mark: --decimal '{}'.",
                            reading.name(), reading.quoteFirst(kind), isGrouped ? 1000 * fraction : fraction,
                            isGrouped ? fraction : 1000 * fraction, suggested));
        }
        if (isGrouped)
            readAsThousands(cells, row);
    }
}

} // namespace lehr
