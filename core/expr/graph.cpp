#include "core/expr/graph.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace lehr {

bool isFiniteAsFloat(double value)
{
    return std::abs(value) <= std::numeric_limits<float>::max();
}

Graph::Node Graph::variable(int index)
{
    return intern({.op = Op::Variable, .constant = static_cast<double>(index)});
}

Graph::Node Graph::constant(double value)
{
    return intern({.op = Op::Constant, .constant = value == 0 ? 0.0 : value}); // No negative zero.
}

Graph::Node Graph::apply(Op op, Node a, Node b, Node c)
{
    Instruction instruction{.op = op, .operands = {a, b, c}};
    if (hasOnlyConstantOperands(instruction)) {
        const double value = applyOp(op, m_nodes[a].constant, m_nodes[b].constant, m_nodes[c].constant);
        return isFiniteAsFloat(value) ? constant(value) : intern(instruction);
    }
    orderOperands(instruction);
    if (const auto simpler = simplify(instruction))
        return *simpler;
    return intern(instruction);
}

std::optional<double> Graph::constantValue(Node node) const
{
    if (m_nodes[node].op != Op::Constant)
        return std::nullopt;
    return m_nodes[node].constant;
}

bool Graph::isUndefined(Node node) const
{
    const Instruction& instruction = m_nodes[node];
    if (instruction.op == Op::Divide && constantValue(instruction.operands[1]) == 0)
        return true;
    return operandCount(instruction.op) > 0 && hasOnlyConstantOperands(instruction);
}

Tape Graph::tape(Node value, std::optional<Node> slope, const std::vector<Node>& constantSlopes) const
{
    std::vector<bool> needed(m_nodes.size());
    needed[value] = true;
    needed[slope.value_or(value)] = true;
    for (const Node node : constantSlopes)
        needed[node] = true;
    for (std::size_t node = m_nodes.size(); node-- > 0;) {
        for (int i = 0; needed[node] && i < operandCount(m_nodes[node].op); ++i)
            needed[m_nodes[node].operands[i]] = true;
    }

    Tape result;
    std::vector<int> places(m_nodes.size());
    for (std::size_t node = 0; node < m_nodes.size(); ++node) {
        if (!needed[node])
            continue;
        places[node] = static_cast<int>(result.instructions.size());
        for (int& operand : result.instructions.emplace_back(m_nodes[node]).operands)
            operand = places[operand];
    }
    result.value = places[value];
    if (slope)
        result.slope = places[*slope];
    for (const Node node : constantSlopes)
        result.constantSlopes.push_back(places[node]);
    return result;
}

Graph::Node Graph::intern(const Instruction& instruction)
{
    const auto [entry, isNew] = m_known.try_emplace({instruction.op, instruction.operands, instruction.constant},
                                                    static_cast<Node>(m_nodes.size()));
    if (isNew)
        m_nodes.push_back(instruction);
    return entry->second;
}

bool Graph::hasOnlyConstantOperands(const Instruction& instruction) const
{
    return std::ranges::all_of(std::span(instruction.operands).first(operandCount(instruction.op)),
                               [this](Node operand) { return m_nodes[operand].op == Op::Constant; });
}

// Makes a*b and b*a one node. A constant goes second.
void Graph::orderOperands(Instruction& instruction) const
{
    const Op op = instruction.op;
    if (op != Op::Add && op != Op::Multiply && op != Op::Min && op != Op::Max && op != Op::Equal)
        return;
    const auto rank = [this](Node node) { return std::pair(m_nodes[node].op == Op::Constant, node); };
    if (rank(instruction.operands[1]) < rank(instruction.operands[0]))
        std::swap(instruction.operands[0], instruction.operands[1]);
}

Graph::Node Graph::splice(const Tape& tape, std::span<const Node> variables)
{
    std::vector<Node> nodes;
    nodes.reserve(tape.instructions.size());
    for (const auto& [op, operands, number] : tape.instructions) {
        nodes.push_back(op == Op::Variable ? variables[static_cast<std::size_t>(number)]
                        : op == Op::Constant
                            ? constant(number)
                            : apply(op, nodes[operands[0]], operandCount(op) > 1 ? nodes[operands[1]] : 0,
                                    operandCount(op) > 2 ? nodes[operands[2]] : 0));
    }
    return nodes[tape.value];
}

} // namespace lehr
