#include "core/data/column_habits.h"

#include "core/data/text.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

namespace lehr {
namespace {

constexpr std::size_t fewestRowsToJudge = 20;

/// Without the missing ones. None if they are too few to judge by.
std::vector<double> presentValues(const Column& column, const RowList& rows)
{
    std::vector<double> values;
    values.reserve(rows.size());
    for (const std::uint32_t row : rows) {
        if (!std::isnan(column.values[row]))
            values.push_back(column.values[row]);
    }
    return values.size() < fewestRowsToJudge ? std::vector<double>() : values;
}

double valueAtShare(std::vector<double>& values, double share)
{
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

bool hasWordAmong(const Column& column, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(nameWords(column.name), [&](const std::string& word) { return isAmong(word, words); });
}

/// The rows that have each value. Nothing if the values are not whole, or are too many for grades or codes.
std::map<double, double> wholeValueCounts(const Column& column, const RowList& rows)
{
    constexpr std::size_t mostValues = 30;
    std::map<double, double> counts;
    for (const std::uint32_t row : rows) {
        ++counts[column.values[row]];
        if (counts.size() > mostValues || column.values[row] != std::round(column.values[row]))
            return {};
    }
    return counts;
}

} // namespace

bool spansDecades(const Column& column, const RowList& rows)
{
    std::vector<double> values = presentValues(column, rows);
    if (values.empty() || std::ranges::min(values) <= 0)
        return false;
    const double low = valueAtShare(values, 0.1);
    return valueAtShare(values, 0.9) > 200 * low;
}

bool pilesUpAtZero(const Column& column, const RowList& rows)
{
    const std::vector<double> values = presentValues(column, rows);
    const auto zeros = std::ranges::count(values, 0.0);
    return zeros >= 3 && 20 * zeros >= std::ssize(values) && std::ranges::min(values) == 0;
}

Neighbours findNeighbours(const Table& table, std::span<const std::size_t> inputs, const RowList& rows)
{
    constexpr std::ptrdiff_t neighboursEach = 3;
    if (inputs.empty())
        return {};
    const std::size_t affordable = static_cast<std::size_t>(std::sqrt(5e7 / static_cast<double>(inputs.size())));
    RowList sample;
    for (std::size_t index = 0; index < rows.size(); index += rows.size() / std::min<std::size_t>(affordable, 1500) + 1)
        sample.push_back(rows[index]);
    if (sample.size() < fewestRowsToJudge)
        return {};

    // A number counts in standard deviations, and a different label or a missing value as one of them each way.
    const std::size_t count = sample.size();
    std::vector<double> distances(count * count);
    for (const std::size_t input : inputs) {
        const Column& column = table.columns[input];
        const std::vector<double> present = presentValues(column, sample);
        const double mean = std::reduce(present.begin(), present.end()) / static_cast<double>(present.size());
        double variance = 0;
        for (const double value : present)
            variance += (value - mean) * (value - mean) / static_cast<double>(present.size());
        const bool hasLabels = column.hasLabels();
        for (std::size_t cell = 0; cell < distances.size() && variance > 0; ++cell) {
            const double gap = column.values[sample[cell / count]] - column.values[sample[cell % count]];
            distances[cell] += gap == 0 ? 0 : hasLabels || std::isnan(gap) ? 2 : std::fmin(gap * gap / variance, 1e30);
        }
    }

    Neighbours neighbours;
    std::vector<std::size_t> order(count);
    for (std::size_t own = 0; own < count; ++own) {
        distances[own * count + own] = HUGE_VAL;
        std::iota(order.begin(), order.end(), 0);
        std::ranges::partial_sort(order, order.begin() + neighboursEach, {},
                                  [&](std::size_t other) { return std::pair(distances[own * count + other], other); });
        for (const std::size_t other : std::span(order).first(neighboursEach))
            neighbours.emplace_back(sample[own], sample[other]);
    }
    return neighbours;
}

double turnOf(const Column& column, const RowList& rows)
{
    const std::vector<double> values = presentValues(column, rows);
    if (values.empty())
        return 0;
    const auto [low, high] = std::ranges::minmax(values);
    const bool isWhole = std::ranges::all_of(values, [](double value) { return value == std::round(value); });
    for (const double turn : {360.0, 2 * std::numbers::pi}) {
        for (const double start : {0.0, -turn / 2}) {
            const auto isJustInside = [&](double gap) { return gap > -1e-3 * turn && gap < 0.07 * turn; };
            if (isJustInside(low - start) && isJustInside(start + turn - high) && (turn == 360 || !isWhole))
                return turn;
        }
    }
    return 0;
}

bool wrapsAsTarget(const Column& column, double turn, const Neighbours& neighbours)
{
    int jumps = 0;
    int halfTurns = 0; // Noise gives more of these than of jumps.
    for (const auto& [first, second] : neighbours) {
        const double gap = std::abs(column.values[first] - column.values[second]) / turn;
        jumps += gap > 0.8 ? 1 : 0;
        halfTurns += gap > 0.4 && gap < 0.6 ? 1 : 0;
    }
    return jumps >= 4 && jumps > 1.5 * halfTurns;
}

bool wrapsAsInput(const Column& column, double turn, const Column& target, const RowList& rows)
{
    if (!hasWordAmong(column, {"angle", "azimuth", "bearing", "course", "deg", "degrees", "dir", "direction", "heading",
                               "phase", "rad", "radians", "theta", "yaw"}))
        return false;
    std::vector<double> angles = presentValues(column, rows);
    const auto [low, high] = std::ranges::minmax(angles);
    std::array<std::vector<double>, 2> ends;
    for (const std::uint32_t row : rows) {
        if (column.values[row] < low + turn / 25 || column.values[row] > high - turn / 25)
            ends[column.values[row] < low + turn / 25 ? 0 : 1].push_back(target.values[row]);
    }
    // The ends may differ by a fair part of the target's usual spread, since they are not at quite the same angle.
    std::vector<double> targets = presentValues(target, rows);
    const double lowTarget = valueAtShare(targets, 0.1);
    return std::abs(valueAtShare(ends[0], 0.5) - valueAtShare(ends[1], 0.5))
           <= 0.3 * (valueAtShare(targets, 0.9) - lowTarget);
}

bool hasFewWholeValues(const Column& column, const RowList& rows)
{
    const std::size_t count = wholeValueCounts(column, rows).size();
    return count >= 3 && 10 * count <= rows.size();
}

bool hasNoOrder(const Column& column, const RowList& rows, const Neighbours& neighbours)
{
    const std::map<double, double> counts = wholeValueCounts(column, rows);
    double differing = 0;
    double skipping = 0;
    for (const auto& [first, second] : neighbours) {
        const auto [low, high] = std::minmax(column.values[first], column.values[second]);
        differing += low != high ? 1 : 0;
        skipping += low != high && counts.upper_bound(low)->first != high ? 1 : 0;
    }
    double differingByChance = 1;
    for (const auto& [value, count] : counts)
        differingByChance -= std::pow(count / static_cast<double>(rows.size()), 2);

    // Noisy grades and counts skip values too, so either the neighbours mostly agree or the name must tell.
    const bool isClean = differing < 0.35 * differingByChance * static_cast<double>(neighbours.size());
    const bool isNamedAsCode =
        hasWordAmong(column, {"category", "class", "cluster", "code", "kind", "label", "mode", "species", "type"});
    return skipping >= 4 && skipping >= 0.2 * differing && (isClean || isNamedAsCode);
}

std::size_t mostWildValues(std::size_t rowCount)
{
    return std::max<std::size_t>(rowCount / 200, 2);
}

TameRange tameRangeOf(const Column& column, const RowList& rows)
{
    constexpr double wildGap = 10;
    std::vector<double> values = presentValues(column, rows);
    if (values.empty())
        return {};
    // Only the two ends are sorted. From the inner ends outwards, the range takes in each value that is near enough.
    const auto margin = static_cast<std::ptrdiff_t>(mostWildValues(values.size()));
    auto low = values.begin() + margin;
    auto high = values.end() - 1 - margin;
    std::ranges::partial_sort(values, low + 1);
    std::partial_sort(values.rbegin(), values.rbegin() + margin + 1, std::make_reverse_iterator(low + 1),
                      std::greater());
    if (*low == *high)
        return {}; // The rare values of a sparse column are all that it has.
    for (;;) {
        const double reach = wildGap * (*high - *low);
        if (low != values.begin() && low[-1] >= *low - reach)
            --low;
        else if (high + 1 != values.end() && high[1] <= *high + reach)
            ++high;
        else
            return {*low - reach, *high + reach};
    }
}

} // namespace lehr
