#include "core/data/table.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <span>

namespace lehr {

std::string timeText(double seconds)
{
    constexpr double farthestTime = 1e12;
    if (std::isnan(seconds) || std::abs(seconds) >= farthestTime)
        return fmt::to_string(seconds);
    const double days = isDate(seconds) ? std::floor(seconds / secondsPerDay) : 0;
    const double inDay = seconds - days * secondsPerDay;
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

bool haveSameCells(const Table& first, const Table& second)
{
    return std::ranges::equal(first.columns, second.columns, [](const Column& a, const Column& b) {
        return a.labels == b.labels
               && std::ranges::equal(std::as_bytes(std::span(a.values)), std::as_bytes(std::span(b.values)));
    });
}

std::string generatedColumnName(std::size_t index)
{
    return fmt::format("column{}", index + 1);
}

bool countsRows(const Column& column)
{
    return column.type == ColumnType::Number && !column.values.empty()
           && column.values.front() == std::floor(column.values.front())
           && std::ranges::adjacent_find(column.values, [](double a, double b) { return b != a + 1; })
                  == column.values.end();
}

std::optional<std::size_t> findColumn(const Table& table, std::string_view name)
{
    return ColumnFinder(table).find(name);
}

std::size_t resolveColumn(const Table& table, std::string_view nameOrNumber)
{
    return ColumnFinder(table).resolve(nameOrNumber);
}

ColumnFinder::ColumnFinder(const Table& table)
    : m_table(table)
{
    for (std::size_t index = 0; index < table.columns.size(); ++index)
        m_byName.emplace(table.columns[index].name, index);
}

std::optional<std::size_t> ColumnFinder::find(std::string_view name) const
{
    if (const auto exact = m_byName.find(name); exact != m_byName.end())
        return exact->second;
    if (m_byKey.empty()) {
        for (std::size_t index = 0; index < m_table.columns.size(); ++index)
            m_byKey.emplace(matchKey(m_table.columns[index].name), index);
    }
    const auto alike = m_byKey.find(matchKey(name));
    return alike == m_byKey.end() ? std::nullopt : std::optional(alike->second);
}

std::size_t ColumnFinder::resolve(std::string_view nameOrNumber) const
{
    if (const auto index = find(nameOrNumber))
        return *index;

    const std::string_view digits = trimmed(nameOrNumber);
    std::size_t number = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    if (end == digits.data() + digits.size() && number >= 1 && number <= m_table.columns.size())
        return number - 1;

    std::vector<std::string> names;
    names.reserve(m_table.columns.size());
    for (const Column& column : m_table.columns)
        names.push_back(column.name);
    throw InputError(fmt::format("{} has no column {}. It has {}: {}.", m_table.name, inQuotes(nameOrNumber),
                                 counted(names.size(), "column"), quotedList(names)));
}

} // namespace lehr
