#pragma once

#include "core/model/run.h"

namespace lehr {

struct PrunedModel {
    Model model;
    std::vector<std::size_t> unusedInputs; // Still in the model, with weights of 0. In ascending order.
};

/// Without the hidden neurons and the inputs whose mean does as well on the training rows. `keptColumns` stay inputs.
/// A mean of networks, and one that keeps to directions, stay as they are.
[[nodiscard]] PrunedModel prune(const Model& model, const Samples& training, const std::vector<int>& keptColumns);

/// The model no longer asks for its unused inputs.
[[nodiscard]] Model withoutUnusedInputs(PrunedModel pruned);

} // namespace lehr
