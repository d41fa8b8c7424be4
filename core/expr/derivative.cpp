#include "core/expr/derivative.h"

#include <numbers>
#include <vector>

namespace lehr {
namespace {

/// The slope of `value`, a function of `a` alone, where `a` has the slope `da`.
Graph::Node unarySlope(Graph& g, Op op, Graph::Node value, Graph::Node a, Graph::Node da)
{
    const Graph::Node one = g.constant(1);
    const auto square = [&](Graph::Node node) { return g.multiply(node, node); };
    const auto gaussian = [&] { return g.apply(Op::Exp, g.negate(square(a))); };
    // clang-format off
    switch (op) {
    case Op::Negate:   return g.negate(da);
    case Op::Exp:      return g.multiply(da, value);
    case Op::Log:      return g.divide(da, a);
    case Op::Log1p:    return g.divide(da, g.add(a, one));
    case Op::Sqrt:     return g.divide(da, g.add(value, value));
    case Op::Abs:      return g.multiply(da, g.apply(Op::Sign, a));
    case Op::Sin:      return g.multiply(da, g.apply(Op::Cos, a));
    case Op::Cos:      return g.multiply(da, g.negate(g.apply(Op::Sin, a)));
    case Op::Tan:      return g.multiply(da, g.add(one, square(value)));
    case Op::Atan:     return g.divide(da, g.add(one, square(a)));
    case Op::Sinh:     return g.multiply(da, g.apply(Op::Cosh, a));
    case Op::Cosh:     return g.multiply(da, g.apply(Op::Sinh, a));
    case Op::Tanh:     return g.multiply(da, g.subtract(one, square(value)));
    case Op::Asinh:    return g.divide(da, g.apply(Op::Sqrt, g.add(one, square(a))));
    case Op::Erf:      return g.multiply(g.multiply(da, g.constant(2 * std::numbers::inv_sqrtpi)), gaussian());
    case Op::Sigmoid:  return g.multiply(da, g.subtract(value, square(value)));
    case Op::Softplus: return g.multiply(da, g.apply(Op::Sigmoid, a));
    default:           return g.constant(0);
    }
    // clang-format on
}

Graph::Node slopeOf(Graph& g, Graph::Node value, const std::vector<Graph::Node>& slopes, int variable)
{
    const Instruction instruction = g.at(value);
    if (operandCount(instruction.op) == 0)
        return g.constant(instruction.op == Op::Variable && instruction.constant == variable ? 1 : 0);

    const auto [a, b, c] = instruction.operands;
    const Graph::Node da = slopes[a];
    const Graph::Node db = slopes[b];
    switch (instruction.op) {
    case Op::Add:
    case Op::Subtract:
        return g.apply(instruction.op, da, db);
    case Op::Multiply:
        return g.add(g.multiply(da, b), g.multiply(a, db));
    case Op::Divide: // Squaring b, as the usual rule does, overflows long before the quotient itself.
        return g.divide(g.subtract(da, g.multiply(value, db)), b);
    case Op::Pow: {
        const Graph::Node byBase = g.multiply(b, g.apply(Op::Pow, a, g.subtract(b, g.constant(1))));
        const Graph::Node byExponent = g.multiply(value, g.apply(Op::Log, a));
        return g.add(g.multiply(da, byBase), g.multiply(db, byExponent));
    }
    case Op::Min:
        return g.apply(Op::Select, g.apply(Op::Less, a, b), da, db);
    case Op::Max:
        return g.apply(Op::Select, g.apply(Op::Less, b, a), da, db);
    case Op::Select:
        return g.apply(Op::Select, a, db, slopes[c]);
    case Op::Less:
    case Op::LessEqual:
    case Op::Equal:
        return g.constant(0);
    default:
        return unarySlope(g, instruction.op, value, a, da);
    }
}

} // namespace

Graph::Node differentiate(Graph& graph, Graph::Node function, int variable)
{
    std::vector<Graph::Node> slopes;
    slopes.reserve(function + 1);
    for (Graph::Node node = 0; node <= function; ++node)
        slopes.push_back(slopeOf(graph, node, slopes, variable));
    return slopes.back();
}

} // namespace lehr
