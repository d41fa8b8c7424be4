#include "core/io/table/cell.h"

#include "core/io/table/vocabulary.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace lehr {
namespace {

/// Takes the pieces of a date or a time from the front of a text.
struct TimeScanner {
    std::string_view rest;
    std::size_t digitCount = 0; // Of the last number.

    /// -1 if there is none.
    int number(std::size_t mostDigits)
    {
        int value = 0;
        for (digitCount = 0; digitCount < std::min(mostDigits, rest.size()) && isDigit(rest[digitCount]); ++digitCount)
            value = value * 10 + (rest[digitCount] - '0');
        rest.remove_prefix(digitCount);
        return digitCount > 0 ? value : -1;
    }

    /// The one of these characters that comes next, or NUL.
    char oneOf(std::string_view characters)
    {
        if (rest.empty() || std::ranges::find(characters, rest.front()) == characters.end())
            return '\0';
        const char taken = rest.front();
        rest.remove_prefix(1);
        return taken;
    }

    bool word(std::string_view lowerCase)
    {
        const bool isThere = equalsIgnoringCase(rest.substr(0, lowerCase.size()), lowerCase);
        rest.remove_prefix(isThere ? lowerCase.size() : 0);
        return isThere;
    }

    /// From 1; -1 if there is none.
    int monthName()
    {
        static constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                                "may",       "june",     "july",     "august",
                                                                "september", "october",  "november", "december"};
        if (rest.empty() || isDigit(rest.front()))
            return -1;
        for (int month = 0; month < 12; ++month) {
            if (word(names[month]) || word(names[month].substr(0, 3)))
                return month + 1;
        }
        return -1;
    }
};

Cell dateCell(CellKind kind, int year, int month, int day)
{
    if (year < 0 || month < 1 || month > 12 || day < 1 || day > 31)
        return {};
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok())
        return {};
    return {kind, static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * secondsPerDay};
}

int scanYear(TimeScanner& in)
{
    const int year = in.number(4);
    if (in.digitCount == 2)
        return year + (year < 69 ? 2000 : 1900); // As POSIX has it.
    return in.digitCount == 4 ? year : -1;
}

Cell scanDate(TimeScanner& in, std::optional<DateOrder> order)
{
    if (const int month = in.monthName(); month > 0) {
        const int day = in.oneOf(" -") ? in.number(2) : -1;
        in.oneOf(",");
        return in.oneOf(" -") ? dateCell(CellKind::Time, scanYear(in), month, day) : Cell{};
    }
    const int first = in.number(4);
    const std::size_t firstDigits = in.digitCount;
    const char mark = first < 0 ? '\0' : in.oneOf("-/. ");
    if (!mark)
        return {};
    const int namedMonth = in.monthName();
    const int second = namedMonth > 0 ? namedMonth : in.number(2);
    const bool isPadded = firstDigits == 2 && in.digitCount == 2;
    if (!in.oneOf({&mark, 1}) || (mark == ' ' && namedMonth < 0))
        return {};
    if (firstDigits == 4)
        return dateCell(CellKind::Time, first, second, in.number(2));

    const int year = scanYear(in);
    if (namedMonth > 0)
        return dateCell(CellKind::Time, year, second, first);
    if (mark != '/' && in.digitCount == 2 && !isPadded) // A version, such as 1.2.10.
        return {};
    if (order == DateOrder::MonthFirst || (!order && second > 12))
        return dateCell(CellKind::MonthFirst, year, first, second);
    if (order || first > 12 || mark == '.')
        return dateCell(CellKind::DayFirst, year, second, first);
    Cell cell = dateCell(first == second ? CellKind::Time : CellKind::EitherOrder, year, second, first);
    cell.daysToOtherOrder =
        static_cast<std::int16_t>((dateCell(CellKind::Time, year, first, second).value - cell.value) / secondsPerDay);
    return cell;
}

double scanFraction(TimeScanner& in)
{
    const int digits = in.oneOf(".,") ? in.number(9) : 0;
    const double fraction = digits > 0 ? digits / std::pow(10.0, static_cast<double>(in.digitCount)) : 0;
    while (digits >= 0 && in.oneOf("0123456789")) {}
    return fraction;
}

/// Seconds ahead of UTC.
int scanZone(TimeScanner& in)
{
    if (in.word("z"))
        return 0;
    if (!in.word("utc"))
        in.word("gmt");
    const char sign = in.oneOf("+-");
    if (!sign)
        return 0;
    const int hours = std::max(in.number(2), 0);
    in.oneOf(":");
    return (sign == '-' ? -60 : 60) * (hours * 60 + std::max(in.number(2), 0));
}

std::optional<double> scanClock(TimeScanner& in, bool hasDate)
{
    int hours = in.number(hasDate ? 2 : 4); // Without a date it may be a duration.
    const int minutes = hours >= 0 && in.oneOf(":") ? in.number(2) : -1;
    if (minutes < 0 || minutes > 59 || in.digitCount != 2 || (hasDate && hours > 24))
        return std::nullopt;
    const bool hasSeconds = in.oneOf(":");
    const int seconds = hasSeconds ? in.number(2) : 0;
    if (seconds < 0 || seconds > 60)
        return std::nullopt;
    if (!hasSeconds && !hasDate && in.rest.starts_with('.')) // A stopwatch's minutes and seconds.
        return hours * 60 + minutes + scanFraction(in);
    const double fraction = hasSeconds ? scanFraction(in) : 0;
    if (!in.oneOf(" "))
        in.word("\u202F");
    if (const bool isAfternoon = in.word("pm"); isAfternoon || in.word("am"))
        hours = hours % 12 + (isAfternoon ? 12 : 0);
    in.oneOf(" ");
    return hours * 3600 + minutes * 60 + seconds + fraction;
}

} // namespace

Cell parseTime(std::string_view text, std::optional<DateOrder> order)
{
    if (text.size() < 4 || std::ranges::none_of(text.substr(0, 12), isDigit))
        return {};
    TimeScanner in{text};
    Cell cell = scanDate(in, order);
    const bool hasDate = cell.isTime();
    if (hasDate && in.rest.empty())
        return cell;
    if (hasDate) {
        while (in.oneOf("T ,_")) {}
    } else {
        in = {text};
        cell = {CellKind::Time};
    }
    const std::optional<double> clock = scanClock(in, hasDate);
    const int zone = hasDate ? scanZone(in) : 0;
    if (!clock || !in.rest.empty())
        return {};
    cell.value += *clock - zone;
    return cell;
}

} // namespace lehr
