#include "core/export/stored_layer.h"

#include <array>
#include <charconv>
#include <cmath>

namespace lehr {

StoredLayer::StoredLayer(const Model& model, std::size_t member, std::size_t layer)
    : fanIn(model.topology.fanIn(layer))
    , width(model.topology.layers[layer].width)
{
    const Weights& network = model.members[member];
    const float* const firstBias = network.values.data() + model.topology.biasOffset(layer);
    weights.assign(network.values.data() + model.topology.weightOffset(layer), firstBias);
    biases = {firstBias, static_cast<std::size_t>(width)};
    if (model.format == WeightFormat::Float)
        return;
    scale = network.scales.at(layer);
    for (float& weight : weights)
        weight = scale == 0 ? 0 : static_cast<float>(std::lround(weight / scale));
}

int bitsPerWeight(WeightFormat format)
{
    return format == WeightFormat::Float ? 32 : format == WeightFormat::Int8 ? 8 : format == WeightFormat::Int4 ? 4 : 2;
}

std::size_t storedBytes(const Model& model, int bits)
{
    std::size_t bytes = 0;
    for (std::size_t layer = 0; layer < model.topology.layers.size(); ++layer) {
        const std::size_t units = model.members.size() * model.topology.layers[layer].width;
        const std::size_t scales = model.format == WeightFormat::Float ? 0 : model.members.size();
        bytes += (units * model.topology.fanIn(layer) * bits + 7) / 8 + (units + scales) * sizeof(float);
    }
    return bytes;
}

double shortestDouble(float value)
{
    std::array<char, 32> text{};
    double result = value;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, result);
    return result;
}

} // namespace lehr
