#include "core/model/chance.h"

#include <boost/math/distributions/hypergeometric.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace lehr {

double independentShare(std::span<const double> series)
{
    const auto count = static_cast<double>(series.size());
    const double mean = std::reduce(series.begin(), series.end()) / count;
    double squares = 0;
    double products = 0;
    for (std::size_t index = 0; index < series.size(); ++index) {
        squares += (series[index] - mean) * (series[index] - mean);
        products += index > 0 ? (series[index] - mean) * (series[index - 1] - mean) : 0;
    }
    const double correlation = products / squares;
    return correlation > 2 / std::sqrt(count) ? std::max((1 - correlation) / (1 + correlation), 2 / count) : 1;
}

double chanceAbove(double z)
{
    return std::erfc(z / std::numbers::sqrt2) / 2;
}

double chanceOfRise(Proportion first, Proportion second)
{
    const auto whole = [](double count) { return static_cast<unsigned>(std::lround(std::clamp(count, 0.0, 1e9))); };
    const unsigned rows = whole(first.rows) + whole(second.rows);
    const unsigned later = whole(second.share * whole(second.rows));
    const unsigned both = later + whole(first.share * whole(first.rows));
    if (later == 0 || both > rows || later + rows <= both + whole(second.rows)) // It could not be lower.
        return 1;
    return cdf(complement(boost::math::hypergeometric(both, whole(second.rows), rows), later - 1));
}

double criticalT(double degreesOfFreedom, double probability)
{
    return quantile(complement(boost::math::students_t(degreesOfFreedom), probability / 2));
}

} // namespace lehr
