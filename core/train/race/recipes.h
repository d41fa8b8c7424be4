#pragma once

#include "core/model/design.h"

#include <string>
#include <vector>

namespace lehr {

/// Unlike networks for an automatic run, in the order in which they are worth trying. They keep to the activation, the
/// curves and the input scales of the design, where it has any. Throws InputError.
[[nodiscard]] std::vector<Topology> recipesFor(const Dataset& dataset, const NetworkDesign& design);

/// Such as "hidden layers of 32, 32 neurons with swish, and learned curves beside the inputs".
[[nodiscard]] std::string describeRecipe(const Topology& recipe);

/// The work of learning from one row, in about the time of a weight's.
[[nodiscard]] double costOf(const Topology& recipe);

} // namespace lehr
