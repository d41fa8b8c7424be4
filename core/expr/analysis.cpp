#include "core/expr/analysis.h"

#include "core/expr/graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace lehr {
namespace {

constexpr int analysedRange = 8;
constexpr int pointsPerUnit = 16;

/// Whole numbers are among the points, since that is where functions tend to break.
std::vector<double> analysedPoints()
{
    std::vector<double> points;
    for (int i = -analysedRange * pointsPerUnit; i <= analysedRange * pointsPerUnit; ++i)
        points.push_back(static_cast<double>(i) / pointsPerUnit);
    return points;
}

struct Jump {
    double x = 0;
    double size = 0;
};

/// Halves the interval towards the greater change. A continuous function's change vanishes on the way.
template <typename Curve>
std::optional<Jump> findJump(const Curve& curve, double low, double high)
{
    double atLow = curve(low);
    double atHigh = curve(high);
    for (int halving = 0; halving < 36; ++halving) {
        const double middle = (low + high) / 2;
        const double atMiddle = curve(middle);
        if (std::abs(atMiddle - atLow) > std::abs(atHigh - atMiddle)) {
            high = middle;
            atHigh = atMiddle;
        } else {
            low = middle;
            atLow = atMiddle;
        }
    }
    if (std::abs(atHigh - atLow) > 1e-6 * (1 + std::abs(atLow)))
        return Jump{low, std::abs(atHigh - atLow)};
    return std::nullopt;
}

std::string describeDomain(const Expression& expression, const std::vector<double>& points, std::optional<double> pole)
{
    const auto isBad = [&](double x) { return !isFiniteAsFloat(expression.value(x)); };
    const auto first = std::ranges::find_if(points, isBad);
    const auto last = std::find_if_not(first, points.end(), isBad);
    std::string where;
    if (first == points.end() && !pole)
        return {};
    if (first == points.end())
        where = fmt::format("near x = {:.3g}", *pole);
    else if (first == points.begin() && last == points.end())
        where = "anywhere";
    else if (first == points.begin())
        where = fmt::format("for x below about {:.2g}", std::round(*(last - 1) * 4) / 4 + 0.0);
    else if (last == points.end())
        where = fmt::format("for x above about {:.2g}", std::round(*first * 4) / 4 + 0.0);
    else if (last - first == 1)
        where = fmt::format("at x = {:g}", *first);
    else
        where = fmt::format("for x from about {:.2g} to {:.2g}", *first, *(last - 1));
    return fmt::format("{} has no finite value {}. A network fails on any row that takes a neuron there.",
                       expression.text(), where);
}

} // namespace

ExpressionAnalysis analyse(const Expression& expression)
{
    const auto value = [&](double x) { return expression.value(x); };
    const auto slope = [&](double x) { return expression.slope(x); };
    const std::vector<double> points = analysedPoints();

    ExpressionAnalysis analysis{.hasSlope = false};
    std::optional<double> pole;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double low = points[i - 1];
        const double high = points[i];
        const double inside = std::lerp(low, high, 0.381966); // Off any lattice that the function may have.
        if (slope(inside) != 0)
            analysis.hasSlope = true;
        const auto jump = findJump(value, low, high);
        if (jump || findJump(slope, low, high))
            analysis.isSmooth = false;
        const bool isPole = jump && jump->size > 1e6 * (1 + std::abs(value(low)) + std::abs(value(high)));
        if (isPole && (!pole || std::abs(jump->x) < std::abs(*pole)))
            pole = jump->x;
    }
    analysis.domainWarning = describeDomain(expression, points, pole);
    return analysis;
}

} // namespace lehr
