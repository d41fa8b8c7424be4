#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <stop_token>
#include <vector>

namespace lehr {

/// What it would cost to do without an input, or without several that stand in for one another.
struct Importance {
    std::vector<std::size_t> inputs;
    double rise = 0;                      // Of the target's RMSE, or of the error rate for classes.
    std::vector<Importance> members = {}; // For several inputs: each of them alone.
};

/// The costliest first. Nothing is trained again: each row's prediction is averaged over values that the input might
/// have, given the row's other inputs. So an input that the others can replace costs little. It is judged on the
/// held-out rows if there are any, and on a sample for a large table or model. A stop leaves the rest 0.
[[nodiscard]] std::vector<Importance> importanceOfInputs(const Model& model, const Dataset& dataset, int target,
                                                         const std::stop_token& stop = {});

/// Every input once, in the order of a ranking.
[[nodiscard]] std::vector<std::size_t> rankedInputs(const std::vector<Importance>& ranking);

} // namespace lehr
