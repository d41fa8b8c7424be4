#include "core/model/input_stage.h"

#include <algorithm>
#include <utility>

namespace lehr {

double Ramp::at(double input) const
{
    return std::clamp((input - from) / (double{to} - from), 0.0, 1.0);
}

Ramp Curve::ramp(std::size_t index) const
{
    return std::cmp_less(index, origin) ? Ramp{knots[index + 1], knots[index]} : Ramp{knots[index], knots[index + 1]};
}

double Curve::at(double value, const float* heights) const
{
    double sum = 0;
    for (std::size_t index = 0; index < rampCount(); ++index)
        sum += heights[index] * ramp(index).at(value);
    return sum;
}

std::pair<std::vector<float>, std::vector<float>> Curve::startsAndEnds() const
{
    std::pair<std::vector<float>, std::vector<float>> both;
    for (std::size_t index = 0; index < rampCount(); ++index) {
        both.first.push_back(ramp(index).from);
        both.second.push_back(ramp(index).to);
    }
    return both;
}

} // namespace lehr
