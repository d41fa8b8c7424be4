#include "core/data/time_order.h"

#include "core/data/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

/// How a column moves from each row to the next, past any that are missing.
struct Trend {
    explicit Trend(const Column& column)
    {
        double previous = std::nan("");
        for (const double value : column.values) {
            rises += value > previous ? 1 : 0;
            falls += value < previous ? 1 : 0;
            previous = std::isnan(value) ? previous : value;
            present += std::isnan(value) ? 0 : 1;
        }
    }

    [[nodiscard]] bool isOneWay(double share) const
    {
        constexpr std::size_t fewestSteps = 4;
        const std::size_t most = std::max(rises, falls);
        return most >= fewestSteps && static_cast<double>(most) >= share * static_cast<double>(rises + falls);
    }

    std::size_t rises = 0;
    std::size_t falls = 0;
    std::size_t present = 0;
};

/// "time_s", "Timestamp" and "elapsed (ms)", but not "cure time", which is a setting.
bool isNamedAsTime(const Column& column)
{
    std::vector<std::string> words = nameWords(column.name);
    std::erase_if(words, [](const std::string& word) {
        return isAmong(word, {"s", "ms", "us", "ns", "sec", "secs", "seconds", "min", "minutes", "h", "hours", "days",
                              "utc", "local", "log", "sample", "in"});
    });
    const auto meansTime = [](const std::string& word) {
        return isAmong(word, {"time", "timestamp", "stamp", "ts", "date", "datetime", "elapsed", "uptime", "millis",
                              "micros", "unix", "epoch", "zeit", "datum"})
               || word == "t";
    };
    const bool isBareUnit = isAmong(matchKey(column.name), {"seconds", "minutes", "hours", "day", "days"});
    const bool isTemperature = column.name.starts_with('T') && words == std::vector<std::string>{"t"};
    return isBareUnit || (!words.empty() && !isTemperature && std::ranges::all_of(words, meansTime));
}

bool holdsUnixTimes(const Column& column)
{
    constexpr double year2001 = 1e9;
    return std::ranges::none_of(column.values, [](double value) { return value < year2001; });
}

/// Some input is turned one way, and either nothing else is varied or the target simply follows it.
bool isSweep(const Table& table, std::span<const ColumnUse> uses)
{
    std::size_t settings = 0;
    bool hasSweptSetting = false;
    bool targetsFollow = true;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        const Column& column = table.columns[index];
        if (uses[index].role == Role::Target) {
            targetsFollow &= !column.hasLabels() && Trend(column).isOneWay(0.9);
        } else if (uses[index].role == Role::Input && column.type != ColumnType::Time && !isNamedAsTime(column)) {
            ++settings;
            hasSweptSetting |= !column.hasLabels() && !countsRows(column) && Trend(column).isOneWay(1);
        }
    }
    return hasSweptSetting && (settings == 1 || targetsFollow);
}

/// A logger's clock may be put back now and then, but a number that starts again is the axis of several curves.
bool isFollowed(const Column& column, bool hasOtherInputs)
{
    const bool isTime = column.type == ColumnType::Time;
    if (!isTime && (column.type != ColumnType::Number || !isNamedAsTime(column)))
        return false;
    const Trend trend(column);
    if (2 * trend.present < column.values.size())
        return false;
    return isTime || holdsUnixTimes(column) ? trend.isOneWay(0.9) : hasOtherInputs && trend.isOneWay(1);
}

/// Columns named year, month and day as one column of rough times, and where the year stands.
std::optional<std::pair<Column, std::size_t>> joinDateParts(const Table& table)
{
    const auto year = findColumn(table, "year");
    const auto month = findColumn(table, "month");
    const auto day = findColumn(table, "day");
    if (!year || !month || !day || table.columns[*month].hasLabels() || table.columns[*day].hasLabels())
        return std::nullopt;
    Column dates{.type = ColumnType::Time, .values = table.columns[*year].values};
    for (std::size_t row = 0; row < dates.values.size(); ++row) {
        const double months = 12 * dates.values[row] + table.columns[*month].values[row];
        dates.values[row] = secondsPerDay * (31 * months + table.columns[*day].values[row]);
    }
    return std::pair(std::move(dates), *year);
}

RowList rowsByTime(const Column& column)
{
    const Trend trend(column);
    RowList rows(column.values.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (trend.falls > trend.rises)
        std::ranges::reverse(rows);
    // A time of day starts again each midnight, so there the order of the rows knows better.
    if (std::ranges::none_of(column.values, isDate))
        return rows;
    std::vector<double> times(rows.size());
    for (double latest = -HUGE_VAL; const std::uint32_t row : rows)
        times[row] = latest = std::isnan(column.values[row]) ? latest : column.values[row];
    std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return times[row]; });
    return rows;
}

} // namespace

bool isClock(const Column& column)
{
    return column.type == ColumnType::Time
           && (std::ranges::any_of(column.values, isDate) || Trend(column).isOneWay(0.9));
}

bool tellsTime(const Column& column)
{
    return isClock(column)
           || (column.type == ColumnType::Number
               && (countsRows(column) || (isNamedAsTime(column) && Trend(column).isOneWay(0.7))));
}

std::optional<TimeOrder> findTimeOrder(const Table& table, std::span<const ColumnUse> uses)
{
    constexpr std::size_t shortestLog = 20;
    const auto inputCount = std::ranges::count(uses, Role::Input, &ColumnUse::role);
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < uses.size() && table.rowCount() >= shortestLog; ++index) {
        const Column& column = table.columns[index];
        const bool hasOtherInputs = inputCount > (uses[index].role == Role::Input ? 1 : 0);
        const bool isBetter =
            !found || (column.type == ColumnType::Time && std::ranges::none_of(table.columns[*found].values, isDate));
        if (isBetter && uses[index].role != Role::Target && isFollowed(column, hasOtherInputs))
            found = index;
    }
    const auto dates = found || table.rowCount() < shortestLog ? std::nullopt : joinDateParts(table);
    if (dates && Trend(dates->first).isOneWay(0.9))
        return TimeOrder{dates->second, rowsByTime(dates->first)};
    if (!found || isSweep(table, uses))
        return std::nullopt;
    return TimeOrder{*found, rowsByTime(table.columns[*found])};
}

} // namespace lehr
