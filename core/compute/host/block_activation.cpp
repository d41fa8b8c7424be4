#include "core/compute/host/batch_pass.h"
#include "core/compute/host/wide_loops.h"

namespace lehr {
namespace {

/// What neither the wide loops nor Eigen vectorise goes through the tape's own definition, a value at a time.
void applyToArrays(Op op, const Eigen::ArrayXf& a, const Eigen::ArrayXf& b, const Eigen::ArrayXf& c,
                   Eigen::ArrayXf& out)
{
    out.resize(a.size());
    if (applyWide(op, a.data(), b.data(), {out.data(), static_cast<std::size_t>(out.size())}))
        return;
    // clang-format off
    switch (op) {
    case Op::Negate: out = -a; return;
    case Op::Abs:    out = a.abs(); return;
    case Op::Sin:    out = a.sin(); return;
    case Op::Cos:    out = a.cos(); return;
    case Op::Min:    out = a.min(b); return;
    case Op::Max:    out = a.max(b); return;
    case Op::Select: out = (a != 0).select(b, c); return;
    default:         break;
    }
    // clang-format on
    for (Eigen::Index i = 0; i < a.size(); ++i)
        out[i] = static_cast<float>(applyOp(op, a[i], b[i], c[i]));
}

} // namespace

void BlockActivation::run(const Tape& tape, std::span<const float> constants, const Block& sums)
{
    m_results.resize(std::max(m_results.size(), tape.instructions.size()));
    for (std::size_t index = 0; index < tape.instructions.size(); ++index) {
        const Instruction& instruction = tape.instructions[index];
        const auto operand = [&](int number) -> const Eigen::ArrayXf& {
            return m_results[instruction.operands[number < operandCount(instruction.op) ? number : 0]];
        };
        if (instruction.op == Op::Variable && instruction.constant > 0)
            m_results[index].setConstant(sums.size(), constants[static_cast<std::size_t>(instruction.constant) - 1]);
        else if (instruction.op == Op::Variable)
            m_results[index] = Eigen::Map<const Eigen::ArrayXf>(sums.data(), sums.size());
        else if (instruction.op == Op::Constant)
            m_results[index].setConstant(sums.size(), static_cast<float>(instruction.constant));
        else
            applyToArrays(instruction.op, operand(0), operand(1), operand(2), m_results[index]);
    }
}

void BlockActivation::apply(const Expression& activation, std::span<const float> constants, Block& sums)
{
    if (activation.isIdentity())
        return;
    run(activation.valueTape(), constants, sums);
    sums = Block::Map(m_results[activation.valueTape().value].data(), sums.rows(), sums.cols());
}

void BlockActivation::applyWithSlopes(const Expression& activation, std::span<const float> constants, Block& sums,
                                      Block& slopes)
{
    const Tape& tape = activation.slopeTape();
    run(tape, constants, sums);
    sums = Block::Map(m_results[tape.value].data(), sums.rows(), sums.cols());
    slopes = Block::Map(m_results[tape.slope].data(), sums.rows(), sums.cols());
    if (!std::isfinite(slopes.sum()))
        slopes = slopes.isFinite().select(slopes, 0);
}

void BlockActivation::findConstantSlopes(const Expression& activation, const Block& valueSlopes,
                                         std::span<float> result) const
{
    std::ranges::transform(activation.slopeTape().constantSlopes, result.begin(), [&](int instruction) {
        const Eigen::ArrayXf& slopes = m_results[instruction];
        return (slopes.isFinite().select(slopes, 0) * Eigen::ArrayXf::Map(valueSlopes.data(), valueSlopes.size()))
            .sum();
    });
}

} // namespace lehr
