#include "core/data/encoding.h"

#include <cmath>

namespace lehr {
namespace {

int totalWidth(const std::vector<Feature>& features)
{
    int width = 0;
    for (const Feature& feature : features)
        width += feature.width();
    return width;
}

} // namespace

double Feature::encode(double value) const
{
    return ((isLog ? std::log(value) : value) - offset) / scale;
}

double Feature::decode(double encoded) const
{
    const double value = encoded * scale + offset;
    return isLog ? std::exp(value) : value;
}

int Encoding::inputWidth() const
{
    return totalWidth(inputs);
}

int Encoding::outputWidth() const
{
    return totalWidth(targets);
}

} // namespace lehr
