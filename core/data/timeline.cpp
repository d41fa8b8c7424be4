#include "core/data/timeline.h"

#include "core/data/roles.h"
#include "core/data/text.h"
#include "core/data/time_order.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

namespace lehr {
namespace {

constexpr double mostJitter = 0.15; // Of the usual step. Months differ by less.
constexpr double leastBreak = 0.5;

const Column* optionalColumn(const Table& table, const std::string& name)
{
    const auto index = name.empty() ? std::nullopt : findColumn(table, name);
    return index ? &table.columns[*index] : nullptr;
}

std::string stepText(const Column& times, double step)
{
    if (times.type != ColumnType::Time)
        return fmt::format("{:g}", step);
    return step >= secondsPerDay ? fmt::format("{:g} d", step / secondsPerDay) : fmt::format("{:g} s", step);
}

/// Rows of one kind: how many, and the first in the table.
struct OddSteps {
    std::size_t count = 0;
    std::uint32_t first = UINT32_MAX;
    double step = 0;

    void add(std::uint32_t row, double itsStep)
    {
        ++count;
        step = row < first ? itsStep : step;
        first = std::min(first, row);
    }
};

} // namespace

Timeline::Timeline(const Table& table, const Lookback& lookback)
    : m_rows(table.rowCount())
    , m_places(table.rowCount())
    , m_depths(table.rowCount())
    , m_step(lookback.step)
{
    const Column* const series = optionalColumn(table, lookback.seriesColumn);
    const auto seriesOf = [&](std::uint32_t row) { return series ? std::fmin(series->labelKeys()[row], HUGE_VAL) : 0; };
    std::iota(m_rows.begin(), m_rows.end(), 0);
    if (series)
        std::ranges::stable_sort(m_rows, {}, seriesOf);
    else if (!lookback.seriesColumn.empty())
        m_warnings.push_back({"one-series", fmt::format("{} has no column {}, so its rows are taken as one series.",
                                                        table.name, inQuotes(lookback.seriesColumn))});
    for (std::uint32_t place = 0; place < m_rows.size(); ++place) {
        const std::uint32_t row = m_rows[place];
        m_places[row] = place;
        m_depths[row] = place > 0 && seriesOf(m_rows[place - 1]) == seriesOf(row) ? m_depths[m_rows[place - 1]] + 1 : 0;
    }
    if (const Column* const times = optionalColumn(table, lookback.timeColumn); times && !times->hasLabels())
        breakAtGaps(*times);
}

void Timeline::breakAtGaps(const Column& times)
{
    m_times = times.values;
    const bool isTimeOfDay = times.type == ColumnType::Time && std::ranges::none_of(m_times, isDate);
    std::vector<double> steps(m_rows.size(), std::nan(""));
    OddSteps backward;
    for (const std::uint32_t row : m_rows) {
        if (m_depths[row] == 0)
            continue;
        double& step = steps[row] = times.values[row] - times.values[earlier(row, 1)];
        step += isTimeOfDay && step < -secondsPerDay / 2 ? secondsPerDay : 0; // Past midnight.
        m_times[row] =
            std::isnan(step + m_times[earlier(row, 1)]) ? times.values[row] : m_times[earlier(row, 1)] + step;
        if (step <= 0)
            backward.add(row, step);
    }
    const std::string name = inQuotes(times.name);
    if (const std::uint32_t row = backward.first; backward.count > 0) {
        throw InputError(fmt::format(
            "Row {} {}: {} is {} there, and {} in row {}. {}, or set --series if the table holds several logs.",
            row + 1, backward.step < 0 ? "is out of order" : "repeats a time", name, times.text(times.values[row]),
            times.text(times.values[earlier(row, 1)]), earlier(row, 1) + 1,
            backward.step < 0 ? "Sort the rows, oldest first" : "Remove one of the two"));
    }

    std::vector<double> known;
    std::ranges::copy_if(steps, std::back_inserter(known), [](double step) { return step > 0; });
    if (known.empty())
        return;
    const auto middle = known.begin() + (std::ssize(known) - 1) / 2;
    std::ranges::nth_element(known, middle);
    if (m_step > 0 && std::abs(*middle / m_step - 1) > mostJitter) {
        throw InputError(fmt::format("The rows lie {} apart in {}, and the model learnt from rows that lay {} apart.",
                                     stepText(times, *middle), name, stepText(times, m_step)));
    }
    m_step = m_step > 0 ? m_step : *middle;

    OddSteps breaks;
    OddSteps uneven;
    for (const std::uint32_t row : m_rows) {
        if (m_depths[row] == 0)
            continue;
        const double deviation = std::abs(steps[row] / m_step - 1);
        m_depths[row] = deviation < leastBreak ? m_depths[earlier(row, 1)] + 1 : 0;
        if (m_depths[row] == 0 || deviation > mostJitter)
            (m_depths[row] == 0 ? breaks : uneven).add(row, steps[row]);
    }
    const auto describe = [&](const OddSteps& odd) {
        return fmt::format("The usual step in {} is {}, but {} ({}row {}: {})", name, stepText(times, m_step),
                           odd.count == 1 ? "1 step differs" : fmt::format("{} steps differ", odd.count),
                           odd.count > 1 ? "first at " : "", odd.first + 1,
                           std::isnan(odd.step) ? "a time is missing" : stepText(times, odd.step));
    };
    if (breaks.count > 0)
        m_warnings.push_back(
            {"time-gaps", describe(breaks) + ". The history starts afresh after each such gap.", {times.name}});
    if (uneven.count > 0)
        m_warnings.push_back(
            {"uneven-steps", describe(uneven) + ". The model takes these uneven steps as usual ones.", {times.name}});
}

RowList Timeline::oldestFirst() const
{
    RowList rows(m_rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (!m_times.empty())
        std::ranges::stable_sort(rows, {}, [this](std::uint32_t row) { return std::fmax(m_times[row], -HUGE_VAL); });
    return rows;
}

std::vector<bool> Timeline::hasHistory(const Lookback& lookback, const std::vector<bool>& isBad) const
{
    std::vector<int> soundRows(m_rows.size()); // That end with each row.
    std::vector<bool> result(m_rows.size());
    for (const std::uint32_t row : m_rows) {
        soundRows[row] = isBad[row] ? 0 : 1 + (depth(row) > 0 ? soundRows[earlier(row, 1)] : 0);
        result[row] = std::cmp_greater_equal(depth(row), lookback.horizon)
                      && soundRows[earlier(row, lookback.horizon)] >= lookback.lags;
    }
    return result;
}

Lookback planLookback(const Table& table, const DataOptions& options)
{
    if (options.lags == 0)
        return {};
    if (options.lags < automaticLags || options.lags > maximumLags)
        throw InputError(
            fmt::format("The number of lags is {}; it must be from 1 to {}, or auto.", options.lags, maximumLags));
    if (options.horizon < 1 || options.horizon > maximumLags)
        throw InputError(fmt::format("The horizon is {}; it must be from 1 to {}.", options.horizon, maximumLags));
    if (!options.derived.empty() || options.binds() || !options.increasing.empty() || !options.decreasing.empty())
        throw InputError("A model with lags can have no derived, bound, increasing or decreasing inputs.");
    Lookback lookback{std::max(options.lags, 1), options.horizon};
    if (!options.series.empty())
        lookback.seriesColumn = table.columns[resolveColumn(table, options.series)].name;
    const bool holdsOutSeries =
        options.split == SplitKind::Group
        && table.columns[resolveColumn(table, options.groupColumn)].name == lookback.seriesColumn;
    if (options.split == SplitKind::Random || (options.split == SplitKind::Group && !holdsOutSeries)) {
        throw InputError(
            "With lags, that split would put held-out targets among the training inputs. Hold out the newest rows "
            "(set --split auto), or whole series by grouping on their column.");
    }
    std::vector<std::string> taken = options.targets;
    taken.insert(taken.end(), options.ignored.begin(), options.ignored.end());
    const std::vector<bool> isTaken = namedColumns(table, taken);
    const Column* time = nullptr;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        // Of a date and a time of day, the one that changes from row to row.
        const auto rank = [](const Column& each) {
            return std::pair(each.values.size() < 2 || each.values[0] != each.values[1], !countsRows(each));
        };
        if (!isTaken[index] && column.name != lookback.seriesColumn && tellsTime(column)
            && (!time || rank(column) > rank(*time)))
            time = &column;
    }
    lookback.timeColumn = time ? time->name : "";
    return lookback;
}

} // namespace lehr
