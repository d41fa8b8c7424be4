#include "core/study/inference_cost.h"

#include <bit>

namespace lehr {
namespace {

constexpr std::size_t callOperations = 10;

std::size_t operationsOf(Op op)
{
    switch (op) {
    case Op::Variable:
    case Op::Constant:
        return 0;
    case Op::Exp:
    case Op::Log:
    case Op::Log1p:
    case Op::Sin:
    case Op::Cos:
    case Op::Tan:
    case Op::Atan:
    case Op::Sinh:
    case Op::Cosh:
    case Op::Tanh:
    case Op::Asinh:
    case Op::Erf:
    case Op::Sigmoid:
        return callOperations;
    case Op::Softplus:
    case Op::Pow:
        return 2 * callOperations; // An exponential and a logarithm.
    default:
        return 1;
    }
}

} // namespace

std::size_t operationsOf(const Expression& activation)
{
    std::size_t operations = 0;
    for (const Instruction& instruction : activation.valueTape().instructions)
        operations += operationsOf(instruction.op);
    return operations;
}

InferenceCost inferenceCost(const Topology& topology, const TrainingOptions& options)
{
    const std::size_t weights = topology.weightCount();
    const std::size_t multiplyAdds = topology.multiplyAddCount();
    std::size_t operations = multiplyAdds + (topology.softmax ? callOperations * topology.outputCount() : 0);
    for (const Layer& layer : topology.layers)
        operations += layer.width * operationsOf(layer.activation);
    std::size_t bytes = weights * sizeof(float);
    if (const auto largest = static_cast<unsigned>(largestInteger(options.weights)); largest > 0) {
        bytes = (multiplyAdds * (std::bit_width(largest) + 1) + 7) / 8
                + (weights - multiplyAdds + topology.layers.size()) * sizeof(float);
    }
    const auto members = static_cast<std::size_t>(options.average.value_or(1));
    return {members * weights, members * bytes, members * multiplyAdds, members * operations};
}

} // namespace lehr
