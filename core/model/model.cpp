#include "core/model/model.h"

#include <algorithm>
#include <functional>

namespace lehr {
namespace {

template <typename Count>
std::size_t sumOverNetworks(const Model& model, Count count)
{
    std::size_t sum = 0;
    for (const NetworkGroup& group : model.groups)
        sum += group.members.size() * std::invoke(count, group.topology);
    return sum;
}

} // namespace

bool Model::hasInputStage() const
{
    return !std::ranges::all_of(groups, [](const NetworkGroup& group) { return group.topology.stage.isEmpty(); });
}

std::size_t Model::networkCount() const
{
    return sumOverNetworks(*this, [](const Topology&) { return 1U; });
}

std::size_t Model::weightCount() const
{
    return sumOverNetworks(*this, &Topology::weightCount);
}

std::size_t Model::multiplyAddCount() const
{
    return sumOverNetworks(*this, &Topology::multiplyAddCount);
}

bool Model::hasSameWeights(const Model& other) const
{
    return std::ranges::equal(groups, other.groups, {}, &NetworkGroup::members, &NetworkGroup::members);
}

std::vector<LearnedValue> learnedValues(const Model& model)
{
    const Topology& topology = model.lead().topology;
    std::vector<LearnedValue> values;
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        for (const LearnedConstant& constant : topology.layers[layer].activation.constants())
            values.push_back(
                {layer, constant.name, model.lead().members.front().values[topology.constants().at(values.size())]});
    }
    return values;
}

Model withConstantsFixed(const Model& model)
{
    Model fixed = model;
    fixed.groups.clear();
    for (const NetworkGroup& group : model.groups) {
        const ParameterBlock constants = group.topology.constants();
        if (constants.size() == 0)
            fixed.groups.push_back(group);
        for (Weights member : std::span(group.members).first(constants.size() == 0 ? 0 : group.members.size())) {
            Topology topology = group.topology;
            for (std::size_t layer = 0; layer < topology.layers.size(); ++layer)
                topology.layers[layer].activation = group.topology.activationIn(member.values, layer);
            const auto first = member.values.begin() + static_cast<std::ptrdiff_t>(constants.offset);
            member.values.erase(first, first + static_cast<std::ptrdiff_t>(constants.size()));
            fixed.groups.push_back({std::move(topology), {std::move(member)}});
        }
    }
    return fixed;
}

} // namespace lehr
