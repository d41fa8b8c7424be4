#include "core/data/encoding.h"

#include <algorithm>
#include <span>

namespace lehr {
namespace {

int totalWidth(std::span<const Feature> features)
{
    int width = 0;
    for (const Feature& feature : features)
        width += feature.width();
    return width;
}

} // namespace

std::vector<Feature> Lookback::laggedInputs() const
{
    std::vector<Feature> inputs;
    for (const Feature& source : sources) {
        for (int lag = horizon; lag <= span(); ++lag)
            inputs.emplace_back(source).name += "[t-" + std::to_string(lag) + ']';
    }
    return inputs;
}

Encoding Encoding::inTableColumns() const
{
    return lookback ? Encoding{task, lookback.sources, {}, missing, columnCount, hasHeader} : *this;
}

int Encoding::inputWidth() const
{
    return totalWidth(inputs) + static_cast<int>(derived.size()) + bound.width;
}

int Encoding::firstNeuronOf(std::size_t input) const
{
    return totalWidth(std::span(inputs).first(input));
}

int Encoding::outputWidth() const
{
    return totalWidth(targets);
}

int Encoding::predictionWidth() const
{
    return task == Task::Classification ? outputWidth() : static_cast<int>(targets.size());
}

std::vector<std::string> Encoding::predictionNames() const
{
    if (task == Task::Classification)
        return targets.front().levels;
    std::vector<std::string> names(targets.size());
    std::ranges::transform(targets, names.begin(), &Feature::name);
    return names;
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

bool Encoding::needsAutomatic() const
{
    return std::ranges::any_of(
        inputs, [this](const Feature& input) { return (input.isEmbedded && bound.width == 0) || input.flagsMissing; });
}

bool Encoding::hasSameNeurons(Encoding other) const
{
    for (const auto list : {&Encoding::inputs, &Encoding::targets}) {
        for (std::size_t index = 0; index < (this->*list).size() && index < (other.*list).size(); ++index) {
            (other.*list)[index].notation = (this->*list)[index].notation;
            (other.*list)[index].unit = (this->*list)[index].unit;
        }
    }
    other.lookback.sources = lookback.sources; // The inputs are copies of them.
    return *this == other;
}

} // namespace lehr
