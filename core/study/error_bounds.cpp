#include "core/study/error_bounds.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

constexpr double marginInStandardErrors = 2.5; // One-sided 95% confidence, for the luckiest of eight networks.

} // namespace

double rmseBound(const std::vector<double>& errors)
{
    const auto rows = static_cast<double>(errors.size());
    const double meanSquare = std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) / rows;
    double variance = 0;
    for (const double error : errors)
        variance += std::pow(error * error - meanSquare, 2) / rows;
    // Few rows tend to miss the rare large errors, so the spread counts as at least that of normal errors.
    variance = std::max(variance, 2 * meanSquare * meanSquare);
    return std::sqrt(meanSquare + marginInStandardErrors * std::sqrt(variance / rows));
}

double worstErrorBound(std::vector<double> errors)
{
    // If the largest errors thin out exponentially, a fresh worst one is within three of their scale 19 times in 20.
    std::ranges::sort(errors, std::greater());
    const std::size_t tail = std::clamp<std::size_t>(errors.size() / 5, 1, 10);
    const double edge = tail < errors.size() ? errors[tail] : 0;
    double scale = 0;
    for (std::size_t index = 0; index < tail; ++index)
        scale += (errors[index] - edge) / static_cast<double>(tail);
    return errors.front() + 3 * scale;
}

double errorRateBound(double rate, std::size_t rows)
{
    const double share = std::pow(marginInStandardErrors, 2) / static_cast<double>(rows); // Wilson's score interval.
    return (rate + share / 2 + std::sqrt(share * (rate * (1 - rate) + share / 4))) / (1 + share);
}

} // namespace lehr
