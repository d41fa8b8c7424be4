#include "core/compute/quench/quencher.h"

#include "core/compute/quench/eigenbases.h"

#include <algorithm>
#include <numeric>

namespace lehr {
namespace {

/// What both kinds share.
class RotatedQuencher : public Quencher {
protected:
    explicit RotatedQuencher(QuenchTask task)
        : m_problem(task.problem)
        , m_bases(task.problem.topology)
        , m_decayMask(task.problem.topology.decayMask())
        , m_decay(task.decay)
        , m_fold(task.fold)
    {
        moveTo({std::move(task.weights)});
    }

    [[nodiscard]] QuenchStart start() const { return {present.weights, m_bases, m_fold}; }

    [[nodiscard]] double squaresOf(std::span<const float> weights) const
    {
        return std::transform_reduce(weights.begin(), weights.end(), m_decayMask.begin(), 0.0, std::plus(),
                                     [](double weight, double isDecayed) { return isDecayed * weight * weight; });
    }

    void moveTo(QuenchTrial trial)
    {
        present = std::move(trial);
        squaredWeights = squaresOf(present.weights);
    }

    /// The decayed weights times a factor, in the bases. Within a step the biases count as decayed too, from where they
    /// stand: that only shortens the step, and it keeps the decay's curvature the same in every basis.
    [[nodiscard]] std::vector<float> decaySlopes(double factor) const
    {
        std::vector<float> slopes(m_decayMask.size());
        for (std::size_t index = 0; index < slopes.size(); ++index)
            slopes[index] = static_cast<float>(factor) * m_decayMask[index] * present.weights[index];
        return factor > 0 ? m_bases.rotated(slopes) : slopes;
    }

    Problem m_problem;
    Eigenbases m_bases;
    std::vector<float> m_decayMask;
    double m_decay;
    int m_fold;
    int m_rounds = 0;
};

class FullQuencher final : public RotatedQuencher {
public:
    explicit FullQuencher(QuenchTask task)
        : RotatedQuencher(std::move(task))
    {
    }

    bool advance(QuenchEngine& engine, double /*progress*/, const std::stop_token& stop) override
    {
        const std::size_t rows = m_problem.table->rowCount;
        const int outputs = m_problem.topology.outputCount();
        if (m_rounds++ % 10 == 0)
            m_bases.turn(engine.moments(start(), Deltas::OfOutputs));

        const int count = engine.costs().dampings;
        const auto dampingOf = [&](int trial) { return m_damping * std::pow(3, trial - (count - 1) / 2.0); };
        DampedSteps steps{.decay = static_cast<float>(m_decay * outputs),
                          .decaySlopes = decaySlopes(m_decay * outputs)};
        for (int trial = 0; trial < count; ++trial)
            steps.factors.push_back(static_cast<float>(dampingOf(trial)));

        std::vector<QuenchTrial> trials = engine.tryDampings(start(), steps, stop);
        evaluations = trials.size() * rows;
        if (trials.empty())
            return false;
        const auto best = std::ranges::min_element(trials, {}, [&](const QuenchTrial& trial) {
            return std::fmin(trial.score.cost + (m_decay > 0 ? m_decay * squaresOf(trial.weights) : 0), HUGE_VAL);
        });
        const auto place = static_cast<int>(best - trials.begin());
        m_damping =
            place == 0 ? 9 * dampingOf(count - 1) : std::max(dampingOf((place - 1) / (stepCorrections + 1)), 1e-9);
        moveTo(std::move(*best));
        return m_damping < 1e4;
    }

    [[nodiscard]] double roundCost(const QuenchCosts& costs) const override { return costs.iteration; }

private:
    double m_damping = 1e-3;
};

class FactoredQuencher final : public RotatedQuencher {
public:
    explicit FactoredQuencher(QuenchTask task)
        : RotatedQuencher(std::move(task))
        , m_state(3 * m_decayMask.size())
    {
        std::size_t widest = 64;
        for (const ParameterBlock& block : m_problem.topology.blocks())
            widest = std::max({widest, block.rows, block.columns});
        m_rate = 0.08 / std::sqrt(widest);
    }

    bool advance(QuenchEngine& engine, double progress, const std::stop_token& /*stop*/) override
    {
        const std::size_t size = m_decayMask.size();
        const std::size_t batch = engine.costs().batchRows;
        if (!std::isfinite(m_first.score.energy))
            m_first = {present.weights, engine.measure(present.weights, m_fold)};
        if (m_rounds < 4 || m_rounds % 4 == 0)
            m_bases.turn(engine.moments(start(), Deltas::OfLoss), std::span(m_state).first(size),
                         std::span(m_state).subspan(size, size));

        const double decay = m_decay / static_cast<double>(m_problem.table->rowCount);
        std::ranges::copy(decaySlopes(2 * decay), &m_state[2 * size]);
        std::vector<FactoredRule> rules(factoredStepsPerRound,
                                        {.perRow = 1 / static_cast<float>(batch), .decay = static_cast<float>(decay)});
        for (int step = m_rounds * factoredStepsPerRound; FactoredRule & rule : rules) {
            const double warmth = std::min(++step / 100.0, 1.0);
            const double unbiasing =
                std::sqrt(1 - std::pow(rule.squareMemory, step)) / (1 - std::pow(rule.meanMemory, step));
            rule.rate = static_cast<float>(m_rate * (1 - progress) * warmth * unbiasing);
        }
        std::vector<float> weights =
            engine.descend(start(), m_rounds++ * rules.size() * batch % m_problem.table->rowCount, rules, m_state);
        const QuenchScore score = engine.measure(weights, m_fold);
        evaluations = rules.size() * batch + m_problem.scoredRows;

        // Predicting the mean has an energy of about 1.
        const bool isSound = score.energy < std::max(1.0, 2 * m_first.score.energy);
        moveTo(isSound ? QuenchTrial{std::move(weights), score} : m_first);
        if (!isSound) {
            m_rate /= 3;
            m_rounds = 0;
            std::ranges::fill(m_state, 0.0F);
        }
        return m_rate > 1e-5;
    }

    [[nodiscard]] double roundCost(const QuenchCosts& costs) const override
    {
        return factoredStepsPerRound * costs.step;
    }

private:
    std::vector<float> m_state;
    QuenchTrial m_first; // To go back to, with smaller steps, if it overflows.
    double m_rate = 0;
};

} // namespace

std::unique_ptr<Quencher> makeFullQuencher(QuenchTask task)
{
    return std::make_unique<FullQuencher>(std::move(task));
}

std::unique_ptr<Quencher> makeFactoredQuencher(QuenchTask task)
{
    return std::make_unique<FactoredQuencher>(std::move(task));
}

} // namespace lehr
