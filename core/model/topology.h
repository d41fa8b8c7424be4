#pragma once

#include "core/expr/expression.h"

#include <cstddef>
#include <string>
#include <vector>

namespace lehr {

struct Layer {
    int width = 1;
    Expression activation;
};

/// A fully connected network's shape. Its weights are one flat array: for each layer in turn, the matrix
/// [unit][input] and then one bias a unit.
struct Topology {
    int inputCount = 0;
    std::vector<Layer> layers; // The hidden layers, then the output layer.
    bool softmax = false;      // Applied to the output layer, whose activation is then the identity.

    [[nodiscard]] int outputCount() const { return layers.back().width; }
    [[nodiscard]] int fanIn(std::size_t layer) const { return layer == 0 ? inputCount : layers[layer - 1].width; }
    [[nodiscard]] std::size_t weightOffset(std::size_t layer) const;
    [[nodiscard]] std::size_t biasOffset(std::size_t layer) const;
    /// Biases included.
    [[nodiscard]] std::size_t weightCount() const { return weightOffset(layers.size()); }
    /// For one row.
    [[nodiscard]] std::size_t multiplyAddCount() const;
    /// "5:10:20:10:1"
    [[nodiscard]] std::string shape() const;
};

} // namespace lehr
