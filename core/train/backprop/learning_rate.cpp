#include "core/train/backprop/learning_rate.h"

#include <cmath>
#include <numbers>

namespace lehr {

LearningRate::LearningRate(const TrainingOptions& options, std::size_t rowCount)
    : m_isAdam(options.trainer == Trainer::Adam)
    , m_schedule(options.schedule)
    , m_startRate(options.learningRate.value_or(m_isAdam ? 0.003 : 0.05))
    , m_momentum(options.momentum)
    , m_l1(options.l1 / static_cast<double>(rowCount))
    , m_l2(options.weightDecay.value_or(0) / static_cast<double>(rowCount))
{
}

double LearningRate::at(double progress) const
{
    const double own = std::clamp((progress - m_origin) / (1 - m_origin), 0.0, 1.0);
    switch (m_schedule) {
    case Schedule::Cosine:
        return m_startRate * (0.001 + 0.999 * (1 + std::cos(std::numbers::pi * own)) / 2);
    case Schedule::Step:
        return m_startRate * (own < 0.5 ? 1 : own < 0.75 ? 0.1 : 0.01);
    case Schedule::Constant:
        break;
    }
    return m_startRate;
}

StepRule LearningRate::rule(double progress, std::uint64_t optimiserSteps, std::size_t batchRows) const
{
    StepRule rule{.rate = static_cast<float>(at(progress)),
                  .momentum = static_cast<float>(m_momentum),
                  .perRow = 1 / static_cast<float>(batchRows),
                  .l1 = static_cast<float>(m_l1),
                  .l2 = static_cast<float>(m_l2)};
    if (m_isAdam) {
        const auto steps = static_cast<double>(optimiserSteps + 1);
        const double squareBias = std::sqrt(1 - std::pow(adamSquareMemory, steps));
        rule.rate *= static_cast<float>(squareBias / (1 - std::pow(m_momentum, steps)));
        rule.floor *= static_cast<float>(squareBias);
    }
    return rule;
}

double LearningRate::penalty(const Topology& topology, std::span<const float> weights) const
{
    double sum = 0;
    for (const ParameterBlock& block : topology.blocks()) {
        for (const double weight : block.isDecayed ? block.in(weights) : std::span<const float>())
            sum += m_l1 * std::abs(weight) + m_l2 * weight * weight;
    }
    return sum;
}

void LearningRate::restart(double progress, std::optional<double> rate)
{
    m_origin = std::min(progress, 0.999);
    m_startRate = rate.value_or(m_startRate);
}

} // namespace lehr
