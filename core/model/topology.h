#pragma once

#include "core/expr/expression.h"
#include "core/model/input_stage.h"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace lehr {

struct Layer {
    int width = 1;
    Expression activation;
};

/// Parameters of one kind, as a matrix within the flat array that holds all of a network's.
struct ParameterBlock {
    const char* name; // Of its kind, such as "weights" or "biases".
    std::size_t layer = 0;
    std::size_t offset = 0;
    std::size_t rows = 0;
    std::size_t columns = 1;
    bool isDecayed = false;   // The weight decay and the L1 penalty act on it.
    bool isQuantised = false; // In an integer format it holds whole multiples of its layer's scale.

    [[nodiscard]] std::size_t size() const { return rows * columns; }
    [[nodiscard]] std::size_t end() const { return offset + size(); }
    [[nodiscard]] std::size_t at(std::size_t row, std::size_t column = 0) const
    {
        return offset + row * columns + column;
    }
    /// Its part of a network's parameters, or of any array in their order.
    template <typename Values>
    [[nodiscard]] auto in(Values&& values) const
    {
        return std::span(values).subspan(offset, size());
    }
};

/// A fully connected network's shape, and the one layout of its parameters.
struct Topology {
    int inputCount = 0;
    std::vector<Layer> layers;   // The hidden layers, then the output layer.
    bool softmax = false;        // Applied to the output layer, whose activation is then the identity.
    bool hasInputScales = false; // Each direct input is first multiplied by a trained number.
    InputStage stage = {};
    std::vector<int> directions =
        {}; // For each input: 1 or -1 if the outputs only rise or only fall with it. May be empty.

    [[nodiscard]] int outputCount() const { return layers.back().width; }
    [[nodiscard]] int directCount() const { return inputCount - static_cast<int>(stage.indirect.size()); }
    /// The inputs that reach the first layer, directly or through the stage.
    [[nodiscard]] int readCount() const;
    /// The inputs that the first layer reads itself.
    [[nodiscard]] std::vector<int> directInputs() const;
    [[nodiscard]] int fanIn(std::size_t layer) const
    {
        return layer > 0 ? layers[layer - 1].width
                         : directCount() + static_cast<int>(stage.curves.size()) + stage.embeddedCount();
    }

    [[nodiscard]] ParameterBlock weights(std::size_t layer) const; // [unit][input]
    [[nodiscard]] ParameterBlock biases(std::size_t layer) const;
    // These are empty if there are none.
    [[nodiscard]] ParameterBlock inputScales() const;
    [[nodiscard]] ParameterBlock curveHeights() const; // Those of each curve in turn.
    [[nodiscard]] ParameterBlock constants() const;    // The activations' learned ones, of each layer in turn.
    [[nodiscard]] ParameterBlock constants(std::size_t layer) const;
    [[nodiscard]] ParameterBlock embeddings() const; // [level][number], with each category's levels in turn.
    /// All of them, in the order in which they lie.
    [[nodiscard]] std::vector<ParameterBlock> blocks() const;
    /// A layer's activation, with the values that its learned constants have in a network.
    [[nodiscard]] Expression activationIn(std::span<const float> parameters, std::size_t layer) const
    {
        return layers[layer].activation.fixedAt(constants(layer).in(parameters));
    }

    /// For each parameter: 1 if it is decayed, otherwise 0.
    [[nodiscard]] std::vector<float> decayMask() const;

    /// Of all parameters, biases included.
    [[nodiscard]] std::size_t weightCount() const;
    /// For one row.
    [[nodiscard]] std::size_t multiplyAddCount() const;
    [[nodiscard]] std::size_t neuronCount() const; // In all layers.
    [[nodiscard]] std::vector<int> hiddenWidths() const;
    /// "5:10:20:10:1"
    [[nodiscard]] std::string shape() const;
};

} // namespace lehr
