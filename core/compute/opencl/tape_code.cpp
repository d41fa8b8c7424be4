#include "core/compute/opencl/tape_code.h"

#include <algorithm>
#include <bit>

namespace lehr {

std::optional<std::vector<std::int32_t>> encodeTape(const Tape& tape)
{
    const int count = static_cast<int>(tape.instructions.size());
    const int slope = tape.slope < 0 ? tape.value : tape.slope;
    std::vector<int> lastUses(count);
    for (int index = 0; index < count; ++index) {
        const Instruction& instruction = tape.instructions[index];
        for (const int operand : std::span(instruction.operands).first(operandCount(instruction.op)))
            lastUses[operand] = index;
    }
    lastUses[tape.value] = lastUses[slope] = count;
    for (const int instruction : tape.constantSlopes)
        lastUses[instruction] = count;

    std::vector<int> registerOf(count);
    std::array<int, interpreterRegisters> busyUntil{count}; // Register 0 keeps x.
    std::vector<std::int32_t> code(3);
    for (int index = 0; index < count; ++index) {
        const auto& [op, operands, constant] = tape.instructions[index];
        if (op == Op::Variable && constant == 0)
            continue;
        const auto* const free = std::ranges::find_if(busyUntil, [&](int until) { return until <= index; });
        if (free == busyUntil.end())
            return std::nullopt;
        registerOf[index] = static_cast<int>(free - busyUntil.begin());
        busyUntil[registerOf[index]] = lastUses[index];
        std::int32_t packed = op == Op::Constant   ? std::bit_cast<std::int32_t>(static_cast<float>(constant))
                              : op == Op::Variable ? static_cast<std::int32_t>(constant) - 1
                                                   : 0;
        for (int operand = 0; operand < operandCount(op); ++operand)
            packed |= registerOf[operands[operand]] << 8 * operand;
        code.insert(code.end(), {static_cast<std::int32_t>(op), registerOf[index], packed});
        ++code[0];
    }
    code[1] = registerOf[tape.value];
    code[2] = registerOf[slope];
    for (const int instruction : tape.constantSlopes)
        code.push_back(registerOf[instruction]);
    return code;
}

} // namespace lehr
