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

Cell dateCell(int year, int month, int day)
{
    if (year < 0 || month < 1 || month > 12 || day < 1 || day > 31)
        return {};
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok())
        return {};
    return {CellKind::Time,
            static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * secondsPerDay};
}

/// As POSIX has it.
int fullYear(int twoDigits)
{
    return twoDigits + (twoDigits < 69 ? 2000 : 1900);
}

int scanYear(TimeScanner& in)
{
    const int year = in.number(4);
    if (in.digitCount == 2)
        return fullYear(year);
    return in.digitCount == 4 ? year : -1;
}

Cell scanDate(TimeScanner& in)
{
    if (const int month = in.monthName(); month > 0) {
        const int day = in.oneOf(" -") ? in.number(2) : -1;
        in.oneOf(",");
        return in.oneOf(" -") ? dateCell(scanYear(in), month, day) : Cell{};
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
        return dateCell(first, second, in.number(2));

    if (namedMonth > 0)
        return dateCell(scanYear(in), second, first);

    const int third = in.number(4);
    const bool isShort = in.digitCount == 2;
    const bool isVersion = mark != '/' && isShort && !isPadded; // Such as 1.2.10.
    if ((!isShort && in.digitCount != 4) || firstDigits > 2 || second < 0 || isVersion)
        return {};
    Cell cell{isShort ? CellKind::ShortDate : CellKind::Date};
    cell.time = {static_cast<std::int16_t>(third), static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)};
    for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst}) {
        if (secondsOfDate(cell.time, cell.kind, order))
            return cell;
    }
    return {};
}

/// The start of "2 days 04:00:00", as Python and pandas write a duration.
Cell scanDays(TimeScanner& in)
{
    const int days = in.number(4);
    if (days < 0 || !in.word(" day"))
        return {};
    in.word("s");
    in.oneOf(",");
    return in.oneOf(" ") ? Cell{CellKind::Time, days * secondsPerDay} : Cell{};
}

double scanFraction(TimeScanner& in)
{
    const int digits = in.oneOf(".,") ? in.number(9) : 0;
    const double fraction = digits > 0 ? digits / std::pow(10.0, static_cast<double>(in.digitCount)) : 0;
    while (digits >= 0 && in.oneOf("0123456789")) {}
    return fraction;
}

/// Minutes ahead of UTC.
std::optional<int> scanZone(TimeScanner& in)
{
    if (in.word("z"))
        return 0;
    const bool isNamed = in.word("utc") || in.word("gmt");
    const char sign = in.oneOf("+-");
    if (!sign)
        return isNamed ? std::optional(0) : std::nullopt;
    const int hours = std::max(in.number(2), 0);
    in.oneOf(":");
    return (sign == '-' ? -1 : 1) * (hours * 60 + std::max(in.number(2), 0));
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

std::optional<double> secondsOfDate(const TimeParts& parts, CellKind kind, DateOrder order)
{
    const int year = kind == CellKind::ShortDate ? fullYear(parts.third) : parts.third;
    const Cell date = order == DateOrder::DayFirst     ? dateCell(year, parts.second, parts.first)
                      : order == DateOrder::MonthFirst ? dateCell(year, parts.first, parts.second)
                                                       : dateCell(fullYear(parts.first), parts.second, parts.third);
    return date.isValue() ? std::optional(date.value) : std::nullopt;
}

Cell parseTime(std::string_view text)
{
    if (text.size() < 4 || std::ranges::none_of(text.substr(0, 12), isDigit))
        return {};
    TimeScanner in{text};
    Cell cell = scanDate(in);
    const bool hasDate = cell.isTime();
    if (hasDate && in.rest.empty())
        return cell;
    if (hasDate) {
        while (in.oneOf("T ,_")) {}
    } else if (in = {text}, cell = scanDays(in); !cell.isTime()) {
        in = {text};
        const bool isShort = text.find_first_not_of("0123456789", text.find(':') + 1) == std::string_view::npos;
        cell = {isShort ? CellKind::ShortTime : CellKind::Time};
    }
    const std::optional<double> clock = scanClock(in, hasDate);
    const std::optional<int> zone = hasDate && !in.rest.empty() ? scanZone(in) : std::nullopt;
    if (!clock || !in.rest.empty() || zone.value_or(0) % 15 != 0 || std::abs(zone.value_or(0)) > 24 * 60)
        return {};
    cell.value += *clock - 60 * zone.value_or(0);
    cell.time.zoneQuarterHours = static_cast<std::int8_t>(zone.value_or(0) / 15);
    cell.time.hasZone = zone.has_value();
    return cell;
}

} // namespace lehr
