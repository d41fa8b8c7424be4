#include "core/data/table.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

namespace lehr {

std::string timeText(double seconds)
{
    constexpr double farthestTime = 1e12;
    if (std::isnan(seconds) || std::abs(seconds) >= farthestTime)
        return fmt::to_string(seconds);
    constexpr double secondsInDay = 86400;
    const double days = std::floor(seconds / secondsInDay);
    const double inDay = seconds - days * secondsInDay;
    const int minutes = static_cast<int>(inDay / 60);
    const double rest = inDay - minutes * 60;
    std::string clock = fmt::format("{:02}:{:02}:{:0{}.{}f}", minutes / 60, minutes % 60, rest,
                                    rest == std::floor(rest) ? 2 : 6, rest == std::floor(rest) ? 0 : 3);
    if (days == 0)
        return clock;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(static_cast<int>(days)))};
    return fmt::format("{:04}-{:02}-{:02}{}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()), inDay == 0 ? "" : " " + clock);
}

std::string Column::text(double value) const
{
    const auto spelling = std::isnan(value) ? spellings.end() : spellings.find(value);
    return spelling != spellings.end() ? spelling->second : textAsRead(value);
}

std::string Column::textAsRead(double value) const
{
    if (std::isnan(value))
        return {};
    if (hasLabels())
        return labels[static_cast<std::size_t>(value)];
    return type == ColumnType::Time ? timeText(value) : fmt::to_string(value);
}

std::string generatedColumnName(std::size_t index)
{
    return fmt::format("column{}", index + 1);
}

std::optional<std::size_t> findColumn(const Table& table, std::string_view name)
{
    auto found = std::ranges::find(table.columns, name, &Column::name);
    if (found == table.columns.end())
        found = std::ranges::find(table.columns, matchKey(name), [](const Column& c) { return matchKey(c.name); });
    if (found == table.columns.end())
        return std::nullopt;
    return found - table.columns.begin();
}

std::size_t resolveColumn(const Table& table, std::string_view nameOrNumber)
{
    if (const auto index = findColumn(table, nameOrNumber))
        return *index;
    const std::string_view digits = trimmed(nameOrNumber);
    std::size_t number = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    if (end == digits.data() + digits.size() && number >= 1 && number <= table.columns.size())
        return number - 1;

    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns)
        names.push_back(column.name);
    throw InputError(fmt::format("{} has no column {}. It has {}: {}.", table.name, inQuotes(nameOrNumber),
                                 counted(names.size(), "column"), quotedList(names)));
}

} // namespace lehr
