#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace lehr {

/// The operations that every evaluator and printer implements. The rest of the language is spelt with these.
enum class Op {
    Variable,
    Constant,
    // One operand.
    Negate,
    Exp,
    Log,
    Log1p,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Tan,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Erf,
    Floor,
    Ceil,
    Round, // Half to even.
    Sign,
    Sigmoid,
    Softplus,
    // Two operands.
    Add,
    Subtract,
    Multiply,
    Divide,
    Pow, // As C's pow(). Small whole exponents become multiplications before they reach a tape.
    Min,
    Max,
    Less, // Comparisons give 1 or 0.
    LessEqual,
    Equal,
    // Three operands.
    Select, // The second where the first is not 0, otherwise the third.
};

/// The enumerator's name in lower camel case: "log1p", "lessEqual".
[[nodiscard]] std::string_view opName(Op op);
[[nodiscard]] int operandCount(Op op);
/// What an operation with operands means. Those it does not take are ignored.
[[nodiscard]] double applyOp(Op op, double a, double b, double c);

struct Instruction {
    Op op = Op::Variable;
    std::array<int, 3> operands{}; // Indices of earlier instructions.
    double constant = 0;           // Of a Variable, its index.
};

/// An expression as straight-line code: constants folded, common parts computed once, nothing unused.
struct Tape {
    std::vector<Instruction> instructions;
    int value = 0;  // The instruction that gives the function.
    int slope = -1; // The one that gives its derivative, if asked for. Its users take a slope that is not finite as 0.
    std::vector<int> constantSlopes = {}; // Those that give its derivative with respect to each learned constant.
};

/// The result of one of the tape's instructions.
[[nodiscard]] double evaluateTape(const Tape& tape, int instruction, std::span<const double> variables);
[[nodiscard]] inline double evaluateTape(const Tape& tape, int instruction, double x)
{
    return evaluateTape(tape, instruction, {&x, 1});
}

} // namespace lehr
