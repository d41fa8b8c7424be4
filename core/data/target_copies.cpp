#include "core/data/target_copies.h"

#include "core/data/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lehr {
namespace {

constexpr std::size_t fewestTellingPairs = 10;

/// Sums over rows that have both values, about their means.
struct PairedSums {
    /// Takes about `mostRows` rows, evenly spread.
    PairedSums(const Column& column, const Column& target, std::size_t mostRows)
    {
        double meanX = 0;
        double meanY = 0;
        for (std::size_t row = 0; row < column.values.size(); row += column.values.size() / mostRows + 1) {
            const double x = column.values[row];
            const double y = target.values[row];
            if (std::isnan(x) || std::isnan(y))
                continue;
            const double stepX = x - meanX;
            const double stepY = y - meanY;
            ++count;
            meanX += stepX / static_cast<double>(count);
            meanY += stepY / static_cast<double>(count);
            xx += stepX * (x - meanX);
            yy += stepY * (y - meanY);
            xy += stepX * (y - meanY);
            gap += (x - y) * (x - y);
        }
    }

    [[nodiscard]] bool isStraight(double leastR2) const
    {
        return count >= fewestTellingPairs && xy * xy > leastR2 * xx * yy;
    }

    std::size_t count = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;
    double gap = 0;
};

bool hasSameNumbers(const Column& column, const Column& target)
{
    std::size_t pairs = 0;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (std::abs(column.values[row] - target.values[row]) > 1e-6 * std::abs(target.values[row]))
            return false;
        pairs += std::isnan(column.values[row] + target.values[row]) ? 0 : 1;
    }
    if (pairs < fewestTellingPairs)
        return false;
    const PairedSums sums(column, target, SIZE_MAX);
    return sums.gap < 1e-9 * sums.yy;
}

/// Each value of one goes with one value of the other, in too many rows for that to be chance.
bool isOneToOne(const Column& column, const Column& target)
{
    std::map<double, double> targetOf;
    std::map<double, std::size_t> rowsOf;
    std::size_t pairs = 0;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        const double value = target.values[row];
        if (std::isnan(column.values[row]) || std::isnan(value))
            continue;
        ++pairs;
        ++rowsOf[value];
        if (targetOf.emplace(column.values[row], value).first->second != value || targetOf.size() != rowsOf.size()
            || targetOf.size() > maximumLevels)
            return false;
    }
    const auto recurring = std::ranges::count_if(rowsOf, [](const auto& entry) { return entry.second > 2; });
    return pairs >= std::max(fewestTellingPairs, 3 * rowsOf.size()) && recurring >= 2;
}

bool startWithSameWord(const Column& column, const Column& target)
{
    const std::vector<std::string> first = nameWords(column.name);
    const std::vector<std::string> second = nameWords(target.name);
    // "x1" and "x2" are numbered, not named alike.
    return !first.empty() && !second.empty() && first.front() == second.front() && first != second;
}

/// A column such as "is_faulty", which is 1 in just the rows of the class that it is named after.
bool marksOneClass(const Column& column, const Column& target)
{
    const std::vector<std::string> words = nameWords(column.name);
    for (std::size_t label = 0; label < target.labels.size() && target.hasLabels(); ++label) {
        const std::vector<std::string> labelWords = nameWords(target.labels[label]);
        if (labelWords.empty() || std::ranges::search(words, labelWords).empty())
            continue;
        const auto agrees = [&](double value, double key) {
            return std::isnan(value + key) || value == (key == static_cast<double>(label) ? 1 : 0);
        };
        if (column.values.size() >= fewestTellingPairs && std::ranges::equal(column.values, target.values, agrees))
            return true;
    }
    return false;
}

constexpr std::size_t rowsForAGlance = 24;
constexpr std::size_t rowsForAVerdict = 2000;

/// Rules out nearly every pair of a wide table at little cost.
bool mayBeStraight(const Column& column, const Column& target)
{
    const PairedSums glance(column, target, rowsForAGlance);
    return glance.count < fewestTellingPairs || glance.xy * glance.xy >= 0.9 * glance.xx * glance.yy;
}

} // namespace

bool copiesTarget(const Column& column, const Column& target, bool targetHasClasses)
{
    // A price that follows from a size alone is no copy of it, but "grade" is one of "grade_name".
    if (targetHasClasses || column.hasLabels())
        return ((targetHasClasses || startWithSameWord(column, target)) && isOneToOne(column, target))
               || marksOneClass(column, target);
    return hasSameNumbers(column, target)
           || (mayBeStraight(column, target) && startWithSameWord(column, target)
               && PairedSums(column, target, rowsForAVerdict).isStraight(0.99999));
}

bool nearlyCopiesTarget(const Column& column, const Column& target, bool inAnyUnits)
{
    if (!mayBeStraight(column, target))
        return false;
    const PairedSums sums(column, target, rowsForAVerdict);
    return (sums.count >= fewestTellingPairs && sums.gap < 1e-3 * sums.yy) || (inAnyUnits && sums.isStraight(0.9999));
}

} // namespace lehr
