#pragma once

#include "core/export/integer/program.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace lehr {

using RealFunction = std::function<double(double)>;

struct ValueRange {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    /// It ignores what is not finite.
    void include(double value)
    {
        if (std::isfinite(value))
            *this = {std::min(low, value), std::max(high, value)};
    }
    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] double magnitude() const { return std::max(std::abs(low), std::abs(high)); }
    [[nodiscard]] double at(double share) const { return std::lerp(low, high, share); }
    /// By a share of its width at each end. The result is never empty, and never a point.
    [[nodiscard]] ValueRange widened(double share) const
    {
        const double margin = std::max(share * width(), 1e-9 * magnitude() + 1e-30);
        return low <= high ? ValueRange{low - margin, high + margin} : ValueRange{-1, 1};
    }
    [[nodiscard]] ValueRange within(const ValueRange& other) const
    {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
    /// The values that a function takes over it.
    [[nodiscard]] ValueRange through(const RealFunction& function) const
    {
        constexpr int steps = 1024;
        ValueRange values;
        for (int step = 0; step <= steps; ++step)
            values.include(function(at(static_cast<double>(step) / steps)));
        return values.widened(0);
    }
    /// As the integers from -reach to reach.
    [[nodiscard]] FixedPoint asIntegers(int reach = largestWord) const
    {
        return {std::midpoint(low, high), width() / (2 * reach), -reach, reach};
    }
    /// As integers with this step, which must not be finer than those of asIntegers().
    [[nodiscard]] FixedPoint inStepsOf(double scale) const
    {
        const auto reach = static_cast<int>(std::min<double>(std::ceil(width() / 2 / scale - 1e-6), largestWord));
        return {std::midpoint(low, high), scale, -reach, reach};
    }
};

[[nodiscard]] inline ValueRange rangeOf(const FixedPoint& number)
{
    return {number.valueOf(number.low), number.valueOf(number.high)};
}

} // namespace lehr
