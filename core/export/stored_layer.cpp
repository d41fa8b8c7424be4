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
    const auto matrix = model.topology.weights(layer).in(network.values);
    weights.assign(matrix.begin(), matrix.end());
    biases = model.topology.biases(layer).in(network.values);
    if (layer == 0)
        inputScales = model.topology.inputScales().in(network.values);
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
    for (const ParameterBlock& block : model.topology.blocks()) {
        const bool hasScale = block.isQuantised && model.format != WeightFormat::Float;
        bytes += (model.members.size() * block.size() * (block.isQuantised ? bits : 32) + 7) / 8
                 + (hasScale ? model.members.size() * sizeof(float) : 0);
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
