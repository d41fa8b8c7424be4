// The rules by which a Graph makes a node cheaper, or keeps it finite in float. Each gives nothing if none applies.

#include "core/expr/graph.h"

#include <cmath>
#include <numbers>

namespace lehr {

std::optional<Graph::Node> Graph::operandOf(Op op, Node node) const
{
    if (m_nodes[node].op != op)
        return std::nullopt;
    return m_nodes[node].operands[0];
}

std::optional<Graph::Node> Graph::exponentOfOnePlusExp(Node node) const
{
    const Instruction& sum = m_nodes[node];
    if (sum.op != Op::Add || constantValue(sum.operands[1]) != 1)
        return std::nullopt;
    return operandOf(Op::Exp, sum.operands[0]);
}

std::optional<Graph::Node> Graph::simplify(const Instruction& instruction)
{
    const auto [a, b, c] = instruction.operands;
    switch (instruction.op) {
    case Op::Negate:
        return operandOf(Op::Negate, a);
    case Op::Log:
    case Op::Log1p:
        if (const auto exponent = instruction.op == Op::Log ? exponentOfOnePlusExp(a) : operandOf(Op::Exp, a))
            return apply(Op::Softplus, *exponent);
        return std::nullopt;
    case Op::Add:
    case Op::Subtract:
        return simplifySum(instruction.op, a, b);
    case Op::Multiply:
        return simplifyProduct(a, b);
    case Op::Divide:
        return simplifyQuotient(a, b);
    case Op::Pow:
        return simplifyPower(a, b);
    case Op::Select:
        return simplifyChoice(a, b, c);
    default:
        return std::nullopt;
    }
}

std::optional<Graph::Node> Graph::simplifySum(Op op, Node a, Node b)
{
    if (constantValue(b) == 0)
        return a;
    if (op == Op::Subtract && constantValue(a) == 0)
        return negate(b);
    if (const auto positive = operandOf(Op::Negate, b))
        return apply(op == Op::Add ? Op::Subtract : Op::Add, a, *positive);
    if (const auto positive = operandOf(Op::Negate, a); positive && op == Op::Add)
        return subtract(b, *positive);
    return std::nullopt;
}

std::optional<Graph::Node> Graph::simplifyProduct(Node a, Node b)
{
    const auto factor = constantValue(b);
    if (factor == 0)
        return b;
    if (factor == 1)
        return a;
    if (factor == -1)
        return negate(a);
    // Signs move outwards, where a sum or a constant absorbs them.
    if (const auto positive = operandOf(Op::Negate, a))
        return factor ? multiply(*positive, constant(-*factor)) : negate(multiply(*positive, b));
    if (const auto positive = operandOf(Op::Negate, b))
        return negate(multiply(a, *positive));
    return std::nullopt;
}

std::optional<Graph::Node> Graph::simplifyQuotient(Node a, Node b)
{
    if (constantValue(a) == 0)
        return a;
    // Only a power of two has an exact reciprocal, and floor(x/49) must still step at 49.
    if (const auto divisor = constantValue(b); divisor && isFiniteAsFloat(1 / *divisor)) {
        int exponent = 0;
        if (std::abs(std::frexp(*divisor, &exponent)) == 0.5)
            return multiply(a, constant(1 / *divisor));
    }
    if (const auto exponent = exponentOfOnePlusExp(b)) {
        const Node sigmoid = apply(Op::Sigmoid, negate(*exponent));
        return operandOf(Op::Exp, a) == exponent ? apply(Op::Sigmoid, *exponent) : multiply(a, sigmoid);
    }
    return std::nullopt;
}

std::optional<Graph::Node> Graph::simplifyPower(Node base, Node exponent)
{
    constexpr double largestMultiplied = 32;
    if (constantValue(base) == std::numbers::e)
        return apply(Op::Exp, exponent);
    const auto power = constantValue(exponent);
    if (!power || std::abs(*power) > largestMultiplied || (*power != std::floor(*power) && std::abs(*power) != 0.5))
        return std::nullopt;
    if (*power < 0) {
        const Node positivePower = apply(Op::Pow, base, constant(-*power));
        return divide(constant(1), positivePower);
    }
    if (*power == 0)
        return constant(1);
    if (*power == 0.5)
        return apply(Op::Sqrt, base);
    if (*power == 1)
        return base;
    const Node half = apply(Op::Pow, base, constant(std::floor(*power / 2)));
    const Node even = multiply(half, half);
    return std::fmod(*power, 2) == 0 ? even : multiply(even, base);
}

std::optional<Graph::Node> Graph::simplifyChoice(Node condition, Node a, Node b)
{
    if (const auto known = constantValue(condition))
        return *known != 0 ? a : b;
    if (a == b)
        return a;
    const Op test = m_nodes[condition].op;
    const bool isComparison = test == Op::Less || test == Op::LessEqual || test == Op::Equal;
    if (isComparison && constantValue(a) == 1 && constantValue(b) == 0)
        return condition;
    return std::nullopt;
}

} // namespace lehr
