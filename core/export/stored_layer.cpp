#include "core/export/stored_layer.h"
#include "core/expr/from_chars.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>

namespace lehr {

StoredLayer::StoredLayer(const Topology& topology, const Weights& network, std::size_t layer)
    : fanIn(topology.fanIn(layer))
    , width(topology.layers[layer].width)
{
    const auto matrix = topology.weights(layer).in(network.values);
    weights.assign(matrix.begin(), matrix.end());
    biases = topology.biases(layer).in(network.values);
    if (layer == 0)
        inputScales = topology.inputScales().in(network.values);
    if (!topology.stage.isEmpty()) {
        for (auto row = weights.begin(); row != weights.end(); row += fanIn)
            std::transform(inputScales.begin(), inputScales.end(), row, row, std::multiplies());
        inputScales = {};
    }
    if (network.scales.empty())
        return;
    scale = network.scales.at(layer);
    for (float& weight : weights)
        weight = scale == 0 ? 0 : static_cast<float>(std::lround(weight / scale));
}

std::vector<std::span<const float>> heightsByCurve(const Topology& topology, const Weights& network)
{
    std::vector<std::span<const float>> parts;
    for (auto rest = topology.curveHeights().in(network.values); const Curve& curve : topology.stage.curves)
        rest = rest.subspan(parts.emplace_back(rest.first(curve.rampCount())).size());
    return parts;
}

std::vector<std::span<const float>> numbersByEmbedding(const Topology& topology, const Weights& network)
{
    const ParameterBlock block = topology.embeddings();
    std::vector<std::span<const float>> parts;
    for (auto rest = block.in(network.values); const Embedding& embedding : topology.stage.embeddings)
        rest = rest.subspan(parts.emplace_back(rest.first(embedding.levels * block.columns)).size());
    return parts;
}

int bitsPerWeight(WeightFormat format)
{
    return format == WeightFormat::Float ? 32 : format == WeightFormat::Int8 ? 8 : format == WeightFormat::Int4 ? 4 : 2;
}

std::size_t storedBytes(const Model& model, int bits)
{
    std::size_t bytes = 0;
    for (const auto& [topology, members, upbringings] : model.groups) {
        for (const ParameterBlock& block : topology.blocks()) {
            const bool hasScale = block.isQuantised && model.format != WeightFormat::Float;
            bytes += (members.size() * block.size() * (block.isQuantised ? bits : 32) + 7) / 8
                     + (hasScale ? members.size() * sizeof(float) : 0);
        }
        if (!topology.stage.isEmpty()) { // Two numbers place a ramp, and the first layer has taken in the input scales.
            bytes += 2 * topology.curveHeights().size() * sizeof(float);
            bytes -= members.size() * topology.inputScales().size() * sizeof(float);
        }
    }
    return bytes;
}

double shortestDouble(float value)
{
    std::array<char, 32> text{};
    double result = value;
    fromChars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, result);
    return result;
}

} // namespace lehr
