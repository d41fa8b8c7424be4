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

} // namespace lehr
