#pragma once

#include "core/expr/expression.h"

#include <string>

namespace lehr {

/// How a function behaves over the inputs that a neuron usually sees.
struct ExpressionAnalysis {
    bool hasSlope = true;      // False when it is flat almost everywhere, like step(x): gradients cannot train it.
    bool isSmooth = true;      // False when it has a corner or a jump.
    std::string domainWarning; // A sentence if it is undefined somewhere, like log(x); otherwise empty.
};

[[nodiscard]] ExpressionAnalysis analyse(const Expression& expression);

} // namespace lehr
