#include "core/model/topology.h"

namespace lehr {

std::size_t Topology::weightOffset(std::size_t layer) const
{
    std::size_t offset = 0;
    for (std::size_t earlier = 0; earlier < layer; ++earlier)
        offset += static_cast<std::size_t>(fanIn(earlier) + 1) * layers[earlier].width;
    return offset;
}

std::size_t Topology::biasOffset(std::size_t layer) const
{
    return weightOffset(layer + 1) - layers[layer].width;
}

std::size_t Topology::multiplyAddCount() const
{
    std::size_t count = weightCount();
    for (const Layer& layer : layers)
        count -= layer.width;
    return count;
}

std::string Topology::shape() const
{
    std::string text = std::to_string(inputCount);
    for (const Layer& layer : layers)
        text += ':' + std::to_string(layer.width);
    return text;
}

} // namespace lehr
