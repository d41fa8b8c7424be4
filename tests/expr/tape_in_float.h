#pragma once

#include "core/expr/tape.h"

#include <cmath>
#include <limits>
#include <vector>

namespace lehr::test {

/// Rounds every step to float, as a kernel or an export does.
inline float evaluateInFloat(const Tape& tape, int instruction, float x)
{
    std::vector<float> results(tape.instructions.size());
    for (int i = 0; i <= instruction; ++i) {
        const auto& [op, operands, constant] = tape.instructions[i];
        double result = op == Op::Variable ? x : constant;
        if (operandCount(op) > 0)
            result = applyOp(op, results[operands[0]], results[operands[1]], results[operands[2]]);
        const bool overflows = std::abs(result) > std::numeric_limits<float>::max();
        results[i] = static_cast<float>(overflows ? std::copysign(HUGE_VAL, result) : result);
    }
    return results[instruction];
}

} // namespace lehr::test
