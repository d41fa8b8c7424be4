#pragma once

#include "core/expr/graph.h"

#include <map>
#include <string_view>

namespace lehr {

/// The names that an expression may use beside pi and e, and the node that each stands for: a variable, a parameter's
/// value or a function's argument.
using NameScope = std::map<std::string_view, Graph::Node>;

/// Adds the expression to the graph. Throws ExpressionError.
[[nodiscard]] Graph::Node parseInto(Graph& graph, std::string_view text, const NameScope& scope);

} // namespace lehr
