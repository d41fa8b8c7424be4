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

std::vector<const Feature*> Encoding::features(TargetUse targetUse) const
{
    std::vector<const Feature*> list;
    list.reserve(inputs.size() + targets.size());
    for (const Feature& input : inputs)
        list.push_back(&input);
    for (std::size_t index = 0; targetUse == TargetUse::Require && index < targets.size(); ++index)
        list.push_back(&targets[index]);
    return list;
}

bool Encoding::hasSameNeurons(Encoding other) const
{
    for (const auto list : {&Encoding::inputs, &Encoding::targets}) {
        for (std::size_t index = 0; index < (this->*list).size() && index < (other.*list).size(); ++index)
            (other.*list)[index].notation = (this->*list)[index].notation;
    }
    return *this == other;
}

} // namespace lehr
