#include "core/model/topology.h"

#include <algorithm>

namespace lehr {

ParameterBlock Topology::weights(std::size_t layer) const
{
    std::size_t offset = 0;
    for (std::size_t earlier = 0; earlier < layer; ++earlier)
        offset += static_cast<std::size_t>(fanIn(earlier) + 1) * layers[earlier].width;
    return {
        "weights", layer, offset, static_cast<std::size_t>(layers[layer].width), static_cast<std::size_t>(fanIn(layer)),
        true,      true};
}

ParameterBlock Topology::biases(std::size_t layer) const
{
    const ParameterBlock matrix = weights(layer);
    return {"biases", layer, matrix.end(), matrix.rows};
}

ParameterBlock Topology::inputScales() const
{
    return {.name = "input_scales",
            .offset = biases(layers.size() - 1).end(),
            .rows = hasInputScales ? static_cast<std::size_t>(directCount()) : 0,
            .isDecayed = true};
}

ParameterBlock Topology::curveHeights() const
{
    ParameterBlock block{.name = "curve_heights", .offset = inputScales().end(), .isDecayed = true};
    for (const Curve& curve : stage.curves)
        block.rows += curve.rampCount();
    return block;
}

ParameterBlock Topology::constants() const
{
    ParameterBlock block{.name = "constants", .offset = curveHeights().end()};
    for (const Layer& layer : layers)
        block.rows += layer.activation.constants().size();
    return block;
}

ParameterBlock Topology::constants(std::size_t layer) const
{
    ParameterBlock block{"constants", layer, curveHeights().end(), layers[layer].activation.constants().size()};
    for (std::size_t earlier = 0; earlier < layer; ++earlier)
        block.offset += layers[earlier].activation.constants().size();
    return block;
}

ParameterBlock Topology::embeddings() const
{
    ParameterBlock block{.name = "embeddings",
                         .offset = constants().end(),
                         .columns = static_cast<std::size_t>(stage.embeddingWidth),
                         .isDecayed = true};
    for (const Embedding& embedding : stage.embeddings)
        block.rows += embedding.levels;
    return block;
}

std::vector<int> Topology::directInputs() const
{
    std::vector<int> inputs;
    for (int input = 0; input < inputCount; ++input) {
        if (!std::ranges::binary_search(stage.indirect, input))
            inputs.push_back(input);
    }
    return inputs;
}

std::vector<ParameterBlock> Topology::blocks() const
{
    std::vector<ParameterBlock> all;
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
        all.insert(all.end(), {weights(layer), biases(layer)});
    for (const ParameterBlock& block : {inputScales(), curveHeights(), constants(), embeddings()}) {
        if (block.size() > 0)
            all.push_back(block);
    }
    return all;
}

std::vector<float> Topology::decayMask() const
{
    std::vector<float> mask;
    for (const ParameterBlock& block : blocks())
        mask.resize(block.end(), block.isDecayed ? 1 : 0);
    return mask;
}

std::size_t Topology::weightCount() const
{
    return layers.empty() ? 0 : embeddings().end();
}

std::size_t Topology::multiplyAddCount() const
{
    return curveHeights().end() - neuronCount();
}

std::size_t Topology::neuronCount() const
{
    std::size_t count = 0;
    for (const Layer& layer : layers)
        count += layer.width;
    return count;
}

std::vector<int> Topology::hiddenWidths() const
{
    std::vector<int> widths(layers.size() - 1);
    for (std::size_t layer = 0; layer < widths.size(); ++layer)
        widths[layer] = layers[layer].width;
    return widths;
}

int Topology::readCount() const
{
    const auto hasCurve = [this](int input) { return std::ranges::count(stage.curves, input, &Curve::input) > 0; };
    return directCount()
           + static_cast<int>(std::ranges::count_if(stage.indirect, hasCurve) + std::ssize(stage.embeddings));
}

std::string Topology::shape() const
{
    std::string text = std::to_string(readCount());
    for (const Layer& layer : layers)
        text += ':' + std::to_string(layer.width);
    return text;
}

} // namespace lehr
