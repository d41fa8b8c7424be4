#pragma once

#include "core/data/random_sequence.h"
#include "core/expr/expression.h"

#include <optional>

namespace lehr {

/// An activation as a tree, which can be mutated and crossed with another.
struct Formula {
    std::size_t piece = 0; // Among the pieces of formula.cpp. The first is x.
    std::vector<Formula> operands = {};

    [[nodiscard]] static Formula random(RandomSequence& random);
    [[nodiscard]] Formula mutated(RandomSequence& random) const;
    [[nodiscard]] Formula crossed(const Formula& other, RandomSequence& random) const;

    [[nodiscard]] std::size_t size() const;
    /// With a learn clause if it has constants.
    [[nodiscard]] std::string text() const;
};

/// Nothing if the text is no usable activation: if it is undefined or huge somewhere, flat, or a straight line.
[[nodiscard]] std::optional<Expression> usableActivation(const std::string& text);

/// Equal for activations that differ only by what a network's weights can undo: a factor, an offset or a mirror.
[[nodiscard]] std::vector<int> shapeKeyOf(const Expression& activation);

} // namespace lehr
