#include "core/io/table/conventions.h"

#include "core/data/text.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

void readAsThousands(ColumnCells& cells, CellKind kind)
{
    if (cells.count(kind) == 0)
        return;
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        if (cells.kinds[row] != kind)
            continue;
        const double thousands = std::round(cells.values[row] * 1000);
        if (auto spelling = cells.spellings.extract(cells.values[row])) {
            spelling.key() = thousands;
            cells.spellings.insert(std::move(spelling));
        }
        cells.values[row] = thousands;
    }
}

} // namespace

Conventions::Conventions(std::span<const ColumnCells> columns, char separator, const ReadingOptions& options)
    : m_separator(separator)
{
    // Columns that are mostly words have no say: "1.2" may be a version, and "3,4" a list.
    const auto total = [&](CellKind kind) {
        std::size_t sum = 0;
        for (const ColumnCells& cells : columns)
            sum += cells.count(CellKind::Unmarked, CellKind::EitherOrder) >= cells.words.size() ? cells.count(kind) : 0;
        return sum;
    };
    m_isDecimalProven = total(CellKind::Point) + total(CellKind::Comma) > 0;
    // Thousands marks seldom come without a number below 1000, which has none.
    const bool commaSeemsDecimal = total(CellKind::CommaOrThousands) > total(CellKind::PointOrThousands)
                                   && (separator == ';' || (separator != ',' && total(CellKind::Unmarked) == 0));
    const bool isComma = m_isDecimalProven ? total(CellKind::Comma) > total(CellKind::Point) : commaSeemsDecimal;
    m_decimal = options.decimal.value_or(isComma ? ',' : '.');

    m_isDateOrderProven = (total(CellKind::DayFirst) > 0) != (total(CellKind::MonthFirst) > 0);
    const bool isDayFirst = m_isDateOrderProven ? total(CellKind::DayFirst) > 0 : m_decimal == ',' || separator == ';';
    m_dateOrder = options.dateOrder.value_or(isDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst);
}

void Conventions::settleNumbers(ColumnCells& cells, const std::string& name, std::vector<std::string>& warnings)
{
    const std::size_t points = cells.count(CellKind::Point);
    const std::size_t commas = cells.count(CellKind::Comma);
    // One slip, such as "1,5" among "1.234" and "2.345", must not multiply the rest by a thousand.
    const std::string& proof = cells.first(commas > 0 ? CellKind::Comma : CellKind::Point).text;
    const bool hasBothMarks = proof.find('.') != std::string::npos && proof.find(',') != std::string::npos;
    const bool isProven = points + commas > 1 || hasBothMarks;
    bool isComma = points == commas ? m_decimal == ',' : commas > points;
    if (!isProven && points != commas
        && cells.count(isComma ? CellKind::PointOrThousands : CellKind::CommaOrThousands) > 1)
        isComma = cells.count(CellKind::CommaOrThousands) > cells.count(CellKind::PointOrThousands);
    const CellKind grouped = isComma ? CellKind::PointOrThousands : CellKind::CommaOrThousands;
    const CellKind fractional = isComma ? CellKind::CommaOrThousands : CellKind::PointOrThousands;
    readAsThousands(cells, grouped);

    if (const CellKind odd = isComma ? CellKind::Point : CellKind::Comma; cells.count(odd) > 0) {
        warnings.push_back(fmt::format("The column {} mixes decimal points and commas: {} was read as {}. Name the "
                                       "decimal mark (--decimal) to take the others as missing.",
                                       inQuotes(name), inQuotes(cells.first(odd).text),
                                       cells.values[cells.first(odd).row]));
    }
    const bool isFractionDoubtful = !m_isDecimalProven && (isComma || m_separator == ';');
    const CellKind doubtful = cells.count(grouped) > 0 || !isFractionDoubtful ? grouped : fractional;
    if (isProven || cells.count(doubtful) == 0 || m_hasWarnedOfMarks)
        return;
    m_hasWarnedOfMarks = true;
    warnings.push_back(fmt::format("Numbers such as {} in {} were read as {}. For the other reading, set the decimal "
                                   "mark: --decimal '{}'.",
                                   inQuotes(cells.first(doubtful).text), inQuotes(name),
                                   cells.values[cells.first(doubtful).row], isComma ? '.' : ','));
}

void Conventions::settleTimes(ColumnCells& cells, const std::string& name, std::vector<std::string>& warnings) const
{
    const std::size_t dayFirst = cells.count(CellKind::DayFirst);
    const std::size_t monthFirst = cells.count(CellKind::MonthFirst);
    const bool isDayFirst = dayFirst == monthFirst ? m_dateOrder == DateOrder::DayFirst : dayFirst > monthFirst;
    if (!isDayFirst) {
        auto days = cells.daysToOtherOrder.begin();
        for (std::size_t row = 0; row < cells.values.size(); ++row)
            cells.values[row] += cells.kinds[row] == CellKind::EitherOrder ? *days++ * secondsPerDay : 0;
    }
    if (dayFirst > 0 && monthFirst > 0) {
        warnings.push_back(fmt::format("The column {} has dates with the day first ({}) and with the month first ({}). "
                                       "Name the order (--date-order) to take the others as missing.",
                                       inQuotes(name), inQuotes(cells.first(CellKind::DayFirst).text),
                                       inQuotes(cells.first(CellKind::MonthFirst).text)));
    } else if (dayFirst + monthFirst == 0 && !m_isDateOrderProven && cells.count(CellKind::EitherOrder) > 0) {
        warnings.push_back(fmt::format("Dates such as {} in {} were read with the {} first. For the other reading, set "
                                       "--date-order {}-first.",
                                       inQuotes(cells.first(CellKind::EitherOrder).text), inQuotes(name),
                                       isDayFirst ? "day" : "month", isDayFirst ? "month" : "day"));
    }
}

} // namespace lehr
