#include "core/export/scaling.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace lehr {
namespace {

/// Builds a tape that does one thing after another to x, exactly as it is told.
class TapeChain {
public:
    TapeChain() { m_tape.instructions.push_back({Op::Variable}); }

    void apply(Op op) { append({op, {m_tape.value}}); }

    void apply(Op op, double constant)
    {
        const bool isSum = op == Op::Add || op == Op::Subtract;
        if (isSum ? constant == 0 : (op == Op::Multiply || op == Op::Divide) && constant == 1)
            return;
        if (isSum && constant < 0)
            return apply(op == Op::Add ? Op::Subtract : Op::Add, -constant);
        const int operand = m_tape.value;
        append({op, {operand, append({.op = Op::Constant, .constant = constant})}});
    }

    void zeroIfMissing()
    {
        const int operand = m_tape.value;
        const int isNumber = append({Op::Equal, {0, 0}});
        append({Op::Select, {isNumber, operand, append({Op::Constant})}});
    }

    [[nodiscard]] const Tape& tape() const { return m_tape; }

private:
    int append(const Instruction& instruction)
    {
        m_tape.value = static_cast<int>(m_tape.instructions.size());
        m_tape.instructions.push_back(instruction);
        return m_tape.value;
    }

    Tape m_tape;
};

double largestMagnitude(const Feature& number)
{
    return std::max(std::abs(number.minimum), std::abs(number.maximum));
}

/// The roundest number that lies a little below the column.
double roundOrigin(const Feature& number)
{
    const double exponent = std::ceil(std::log10(number.maximum - number.minimum));
    const double power = std::pow(10.0, std::abs(exponent));
    return exponent < 0 ? std::floor(number.minimum * power) / power : std::floor(number.minimum / power) * power;
}

} // namespace

bool isTooFineForFloat(const Feature& number)
{
    const double range = number.maximum - number.minimum;
    return range > 0 && range < 1000 * std::numeric_limits<float>::epsilon() * largestMagnitude(number);
}

void checkFitsFloat(const Feature& number)
{
    constexpr double reach = 1e37;
    const double smallest = number.isLog ? number.minimum : number.scale;
    if (largestMagnitude(number) > reach || smallest < 1 / reach) {
        throw InputError(fmt::format("{} runs from {:.3g} to {:.3g}, which a float cannot hold. Change its unit and "
                                     "train again, or export Python, which computes in double.",
                                     inQuotes(number.name), number.minimum, number.maximum));
    }
}

InputScaling scaleInDouble(const Feature& input)
{
    if (input.isCategory())
        return {.high = input.width() - 1.0};
    return {.centre = input.decode(0), .factor = 1 / input.scale, .low = input.minimum, .high = input.maximum};
}

InputScaling scaleInFloat(const Feature& input)
{
    InputScaling scaling = scaleInDouble(input);
    if (input.isCategory())
        return scaling;
    checkFitsFloat(input);
    if (isTooFineForFloat(input)) {
        if (input.isLog) {
            throw InputError(fmt::format("A float cannot tell the logarithms of {} apart. Train without its log scale, "
                                         "or export Python, which computes in double.",
                                         inQuotes(input.name)));
        }
        scaling.origin = roundOrigin(input);
        scaling.low -= scaling.origin;
        scaling.high -= scaling.origin;
    }
    scaling.centre = static_cast<float>(scaling.centre - scaling.origin);
    // A constant column is its own centre, and the caller's float of it is rounded in the same way.
    const double shift = input.minimum < input.maximum ? input.encode(scaling.centre + scaling.origin) : 0;
    scaling.shift = std::abs(shift) > std::numeric_limits<float>::epsilon() ? shift : 0;
    return scaling;
}

std::vector<Tape> encodingTapes(const Feature& input, const InputScaling& scaling, InputHandling handling)
{
    std::vector<Tape> tapes;
    for (std::size_t level = 0; level < input.levels.size(); ++level) {
        TapeChain chain;
        chain.apply(Op::Equal, static_cast<double>(level));
        tapes.push_back(chain.tape());
    }
    if (input.isCategory())
        return tapes;

    TapeChain chain;
    if (handling.clamp) {
        chain.apply(Op::Max, scaling.low);
        chain.apply(Op::Min, scaling.high);
    }
    chain.apply(input.isLog ? Op::Divide : Op::Subtract, scaling.centre);
    if (input.isLog)
        chain.apply(Op::Log);
    chain.apply(Op::Multiply, scaling.factor);
    chain.apply(Op::Add, scaling.shift);
    if (handling.fillMissing)
        chain.zeroIfMissing();
    return {chain.tape()};
}

Tape decodingTape(const Encoding& encoding, std::size_t output)
{
    TapeChain chain;
    if (encoding.task == Task::Classification)
        return chain.tape();
    const Feature& target = encoding.targets[output];
    chain.apply(Op::Multiply, target.scale);
    if (target.isLog)
        chain.apply(Op::Exp);
    chain.apply(target.isLog ? Op::Multiply : Op::Add, target.decode(0));
    return chain.tape();
}

} // namespace lehr
