#include "core/io/columns/date_orders.h"

#include "core/model/names.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

using enum DateOrder;

/// Calls `visit` with the row and the parts of each Date and ShortDate.
template <typename Visit>
void forEachDate(const ColumnCells& cells, Visit visit)
{
    if (cells.count(CellKind::Date, CellKind::ShortDate) == 0)
        return;
    auto parts = cells.times.begin();
    for (std::size_t row = 0; row < cells.kinds.size(); ++row) {
        const CellKind kind = cells.kinds[row];
        if (kind >= CellKind::Date)
            visit(row, *parts);
        parts += kind >= CellKind::Time ? 1 : 0;
    }
}

std::string dateText(const TimeParts& parts)
{
    return fmt::format("{:02}/{:02}/{:02}", parts.first, parts.second, parts.third);
}

std::string_view firstPart(DateOrder order)
{
    return order == DayFirst ? "day" : order == MonthFirst ? "month" : "year";
}

DateOrder swapped(DateOrder order)
{
    return order == DayFirst ? MonthFirst : DayFirst;
}

} // namespace

/// What a column's dates say of their order.
struct DateOrders::Evidence {
    struct Example {
        std::size_t row = 0;
        TimeParts parts;
        std::size_t count = 0;

        void add(std::size_t at, const TimeParts& date)
        {
            *this = count == 0 ? Example{at, date, 1} : Example{row, parts, count + 1};
        }
    };

    explicit Evidence(const ColumnCells& cells)
    {
        std::array<std::optional<double>, 3> previous;
        forEachDate(cells, [&](std::size_t row, const TimeParts& parts) {
            std::array<std::optional<double>, 3> starts;
            for (std::size_t order = 0; order < starts.size(); ++order) {
                starts[order] = secondsOfDate(parts, cells.kinds[row], static_cast<DateOrder>(order));
                impossible[order] += starts[order] ? 0 : 1;
                travel[order] += starts[order] && previous[order] ? std::abs(*starts[order] - *previous[order]) : 0;
                previous[order] = starts[order] ? starts[order] : previous[order];
            }
            all.add(row, parts);
            if (starts[0] && starts[1] && starts[0] != starts[1])
                either.add(row, parts);
            else if (starts[0].has_value() != starts[1].has_value())
                (starts[0] ? onlyDayFirst : onlyMonthFirst).add(row, parts);
        });
        const CellKind kind = cells.count(CellKind::Date) > 0 ? CellKind::Date : CellKind::ShortDate;
        const std::string& text = cells.first(kind).text;
        hasDots = all.count > 0 && text[text.find_first_not_of("0123456789")] == '.';
    }

    [[nodiscard]] const Example& only(DateOrder order) const
    {
        return order == DayFirst ? onlyDayFirst : onlyMonthFirst;
    }

    /// A log moves by days. Read in the wrong order, it leaps by years.
    [[nodiscard]] bool suggestsYearFirst() const
    {
        const bool mayBeYearly = all.parts.first == 1 || all.parts.first == 31;
        const auto isWorse = [&](std::size_t order) {
            return impossible[order] > impossible[2] || (travel[order] > 3 * travel[2] && !mayBeYearly);
        };
        return all.count > 0 && 50 * impossible[2] <= all.count && isWorse(0) && isWorse(1);
    }

    [[nodiscard]] bool allowsYearFirst() const
    {
        const double least =
            std::min(impossible[0] > 0 ? HUGE_VAL : travel[0], impossible[1] > 0 ? HUGE_VAL : travel[1]);
        return impossible[2] == 0 && travel[2] <= 3 * least && !hasDots;
    }

    // By DateOrder.
    std::array<std::size_t, 3> impossible{};
    std::array<double, 3> travel{}; // The sum of the steps from each date to the next.
    Example all;
    Example either; // Dates whose day and month could be swapped.
    Example onlyDayFirst;
    Example onlyMonthFirst;
    bool hasDots = false; // No country writes the month first with dots.
};

DateOrders::DateOrders(std::span<const ColumnCells> columns, bool seemsEuropean, const ReadingOptions& options)
{
    bool hasDayFirst = false;
    bool hasMonthFirst = false;
    for (const ColumnCells& cells : columns) {
        const Evidence evidence(cells);
        if (cells.timeCount() >= cells.words.size() && !evidence.suggestsYearFirst()) {
            hasDayFirst |= evidence.onlyDayFirst.count > 0 || (evidence.hasDots && evidence.onlyMonthFirst.count == 0);
            hasMonthFirst |= evidence.onlyMonthFirst.count > 0;
        }
    }
    m_isProven = hasDayFirst != hasMonthFirst;
    m_order = (m_isProven ? hasDayFirst : seemsEuropean) ? DayFirst : MonthFirst;
    m_reported = options.dateOrder.value_or(m_order);
}

DateOrder DateOrders::choose(const ColumnReading& reading, const Evidence& evidence) const
{
    const bool hasLongYears = reading.cells.count(CellKind::Date) > 0;
    const Notation* known = reading.known();
    for (const std::optional<DateOrder> given : {reading.options.dateOrder, known ? known->dateOrder : std::nullopt}) {
        if (given && !(given == YearFirst && hasLongYears))
            return *given;
    }

    const auto quote = [&](const Evidence::Example& example) {
        return reading.quote(dateText(example.parts), example.row);
    };
    if (known) { // Each date must then tell its own order.
        const bool mayStartWithYear = !hasLongYears && evidence.impossible[2] < evidence.all.count;
        if (!evidence.hasDots && (evidence.either.count > 0 || mayStartWithYear)) {
            reading.doubt(fmt::format("In {}, the date {} has several readings, and the model's training table wrote "
                                      "none like it. Set --date-order to day-first, month-first or year-first.",
                                      reading.name(),
                                      quote(evidence.either.count > 0 ? evidence.either : evidence.all)));
        }
        return DayFirst;
    }
    const bool isYearFirst = !hasLongYears && evidence.suggestsYearFirst();
    const std::size_t days = evidence.onlyDayFirst.count;
    const std::size_t months = evidence.onlyMonthFirst.count;
    const DateOrder proven = days > months || (days == months && evidence.hasDots) ? DayFirst : MonthFirst;
    const DateOrder order = isYearFirst ? YearFirst : days == months && !evidence.hasDots ? m_order : proven;

    const bool mayBeSwapped = days + months == 0 && !m_isProven && !evidence.hasDots && evidence.either.count > 0;
    const bool yearMayMove = isYearFirst ? evidence.impossible[0] == 0 || evidence.impossible[1] == 0
                                         : !hasLongYears && evidence.allowsYearFirst();
    if (!mayBeSwapped && !yearMayMove)
        return order;
    const Evidence::Example& example = mayBeSwapped ? evidence.either : evidence.all;
    std::vector<DateOrder> others;
    if (mayBeSwapped || isYearFirst)
        others.push_back(swapped(order));
    if (yearMayMove)
        others.push_back(isYearFirst ? MonthFirst : YearFirst);
    reading.warn("date-order",
                 fmt::format("Dates such as {} in {} were read with the {} first.", inQuotes(dateText(example.parts)),
                             reading.name(), firstPart(order)),
                 Remedy{others.size() > 1 ? fmt::format("The {} may be first too. For the {} first",
                                                        firstPart(others[1]), firstPart(others[0]))
                                          : "For the other reading",
                        "date-order", std::string(nameOf(others[0]))});
    return order;
}

void DateOrders::settle(const ColumnReading& reading)
{
    ColumnCells& cells = reading.cells;
    const Evidence evidence(cells);
    if (evidence.all.count == 0)
        return;
    const DateOrder order = choose(reading, evidence);
    reading.column.notation.dateOrder = order;
    m_reported = order == YearFirst ? order : m_reported;

    // Unless the order was named, a date that fits only the other one is taken in that.
    const bool isStrict = reading.options.dateOrder || order == YearFirst;
    std::vector<std::pair<std::size_t, TimeParts>> impossible;
    forEachDate(cells, [&](std::size_t row, const TimeParts& parts) {
        std::optional<double> start = secondsOfDate(parts, cells.kinds[row], order);
        if (!start && !isStrict)
            start = secondsOfDate(parts, cells.kinds[row], swapped(order));
        cells.values[row] += start.value_or(0);
        if (!start)
            impossible.emplace_back(row, parts);
    });
    for (const auto& [row, parts] : impossible)
        cells.replace(row, {CellKind::Word}, dateText(parts));

    const bool hasOtherHabit = reading.known() && order == MonthFirst && evidence.hasDots;
    const Evidence::Example& contrary = hasOtherHabit ? evidence.either : evidence.only(swapped(order));
    if (isStrict || contrary.count == 0 || (reading.known() && evidence.either.count == 0))
        return;
    std::string text = fmt::format(
        "The dates in {} are read with the {} first{}, but {} has the {} first. Name the order with --date-order.",
        reading.name(), firstPart(order), reading.known() ? ", as in training" : "",
        reading.quote(dateText(contrary.parts), contrary.row), firstPart(swapped(order)));
    if (evidence.either.count > 0 && (reading.known() || !areStrays(contrary.count, evidence.all.count)))
        reading.doubt(std::move(text));
    else
        reading.warn("date-order", std::move(text));
}

} // namespace lehr
