#pragma once

#include "core/expr/graph.h"

namespace lehr {

/// Adds the derivative of `function` with respect to one variable. It reuses the function's own nodes where it can.
/// A jump has slope 0, and a corner the slope of one side or one in between.
[[nodiscard]] Graph::Node differentiate(Graph& graph, Graph::Node function, int variable = 0);

} // namespace lehr
