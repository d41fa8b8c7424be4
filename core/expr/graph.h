#pragma once

#include "core/expr/tape.h"

#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace lehr {

/// An expression's tree while it is being built. Equal parts are one node, and each node is simplified as it is made.
/// A node's operands always come before it, and every constant is finite as a float.
class Graph {
public:
    using Node = int;

    /// An activation's are x and then its learned constants; a formula for data has a variable for each input.
    Node variable(int index = 0);
    Node constant(double value);
    Node apply(Op op, Node a, Node b = 0, Node c = 0);
    /// The function of a tape, with these nodes as its variables.
    Node splice(const Tape& tape, std::span<const Node> variables);

    Node negate(Node a) { return apply(Op::Negate, a); }
    Node add(Node a, Node b) { return apply(Op::Add, a, b); }
    Node subtract(Node a, Node b) { return apply(Op::Subtract, a, b); }
    Node multiply(Node a, Node b) { return apply(Op::Multiply, a, b); }
    Node divide(Node a, Node b) { return apply(Op::Divide, a, b); }

    /// A copy, since adding a node moves the others.
    [[nodiscard]] Instruction at(Node node) const { return m_nodes[node]; }
    [[nodiscard]] std::optional<double> constantValue(Node node) const;
    /// True for a node that is never a finite float, such as 1/0 or x/0.
    [[nodiscard]] bool isUndefined(Node node) const;

    /// The instructions that these nodes need, and no others.
    [[nodiscard]] Tape tape(Node value, std::optional<Node> slope = {},
                            const std::vector<Node>& constantSlopes = {}) const;

private:
    Node intern(const Instruction& instruction);
    [[nodiscard]] bool hasOnlyConstantOperands(const Instruction& instruction) const;
    [[nodiscard]] std::optional<Node> operandOf(Op op, Node node) const;
    [[nodiscard]] std::optional<Node> exponentOfOnePlusExp(Node node) const;
    void orderOperands(Instruction& instruction) const;

    std::optional<Node> simplify(const Instruction& instruction);
    std::optional<Node> simplifySum(Op op, Node a, Node b);
    std::optional<Node> simplifyProduct(Node a, Node b);
    std::optional<Node> simplifyQuotient(Node a, Node b);
    std::optional<Node> simplifyPower(Node base, Node exponent);
    std::optional<Node> simplifyChoice(Node condition, Node a, Node b);

    std::vector<Instruction> m_nodes;
    std::map<std::tuple<Op, std::array<int, 3>, double>, Node> m_known;
};

[[nodiscard]] bool isFiniteAsFloat(double value);

} // namespace lehr
