#pragma once

#include "core/train/method.h"

namespace lehr {

/// A chain each, in every fold. The problem must afford that many.
constexpr int searchedDecayCount = 8;

/// Cross-validates the weight decay inside one population, with a chain for each decay and fold, and leaves the winner
/// in RunContext::weightDecay.
[[nodiscard]] std::unique_ptr<Method> makeDecaySearch(RunContext& run);

} // namespace lehr
