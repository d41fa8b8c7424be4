#include "core/expr/tape.h"

#include <cmath>
#include <stdexcept>

namespace lehr {

std::string_view opName(Op op)
{
    static constexpr auto names = std::to_array<std::string_view>(
        {"variable", "constant", "negate", "exp",     "log",       "log1p", "sqrt",     "abs",      "sin",
         "cos",      "tan",      "atan",   "sinh",    "cosh",      "tanh",  "asinh",    "erf",      "floor",
         "ceil",     "round",    "sign",   "sigmoid", "softplus",  "add",   "subtract", "multiply", "divide",
         "pow",      "min",      "max",    "less",    "lessEqual", "equal", "select"});
    static_assert(names.size() == static_cast<std::size_t>(Op::Select) + 1);
    return names[static_cast<std::size_t>(op)];
}

int operandCount(Op op)
{
    if (op < Op::Negate)
        return 0;
    if (op < Op::Add)
        return 1;
    return op < Op::Select ? 2 : 3;
}

double applyOp(Op op, double a, double b, double c)
{
    // clang-format off
    switch (op) {
    case Op::Negate:    return -a;
    case Op::Exp:       return std::exp(a);
    case Op::Log:       return std::log(a);
    case Op::Log1p:     return std::log1p(a);
    case Op::Sqrt:      return std::sqrt(a);
    case Op::Abs:       return std::abs(a);
    case Op::Sin:       return std::sin(a);
    case Op::Cos:       return std::cos(a);
    case Op::Tan:       return std::tan(a);
    case Op::Atan:      return std::atan(a);
    case Op::Sinh:      return std::sinh(a);
    case Op::Cosh:      return std::cosh(a);
    case Op::Tanh:      return std::tanh(a);
    case Op::Asinh:     return std::asinh(a);
    case Op::Erf:       return std::erf(a);
    case Op::Floor:     return std::floor(a);
    case Op::Ceil:      return std::ceil(a);
    case Op::Round:     return std::nearbyint(a);
    case Op::Sign:      return (a > 0 ? 1 : 0) - (a < 0 ? 1 : 0);
    case Op::Sigmoid:   return 1 / (1 + std::exp(-a));
    case Op::Softplus:  return std::fmax(a, 0) + std::log1p(std::exp(-std::abs(a)));
    case Op::Add:       return a + b;
    case Op::Subtract:  return a - b;
    case Op::Multiply:  return a * b;
    case Op::Divide:    return a / b;
    case Op::Pow:       return std::pow(a, b);
    case Op::Min:       return std::fmin(a, b);
    case Op::Max:       return std::fmax(a, b);
    case Op::Less:      return a < b ? 1 : 0;
    case Op::LessEqual: return a <= b ? 1 : 0;
    case Op::Equal:     return a == b ? 1 : 0;
    case Op::Select:    return a != 0 ? b : c;
    case Op::Variable:
    case Op::Constant:  break;
    }
    // clang-format on
    throw std::logic_error("applyOp() was given an operation without operands");
}

double evaluateTape(const Tape& tape, int instruction, std::span<const double> variables)
{
    thread_local std::vector<double> buffer;
    if (buffer.size() < tape.instructions.size())
        buffer.resize(tape.instructions.size());
    double* const results = buffer.data();
    for (int i = 0; i <= instruction; ++i) {
        const auto& [op, operands, constant] = tape.instructions[i];
        if (op == Op::Variable)
            results[i] = variables[static_cast<std::size_t>(constant)];
        else if (op == Op::Constant)
            results[i] = constant;
        else
            results[i] = applyOp(op, results[operands[0]], results[operands[1]], results[operands[2]]);
    }
    return results[instruction];
}

} // namespace lehr
