#pragma once

#include "core/data/dataset.h"
#include "core/model/input_stage.h"

namespace lehr {

constexpr int maximumKnots = 256;

/// The curves that each numeric input gets.
struct CurveRules {
    int knots = 0; // At most; 0 for no curves.
    int perInput = 2;
    bool replaceInput = false; // Otherwise the first layer also reads the input itself.
};

/// Places the knots among the training rows' values, and gives each embedded category its embedding. An input with
/// fewer than three values has no curve.
[[nodiscard]] InputStage planInputStage(const Dataset& dataset, const CurveRules& rules);

} // namespace lehr
