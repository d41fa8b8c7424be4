#include "core/train/classic.h"

#include "core/compute/candidate_search.h"

#include <cmath>

namespace lehr {
namespace {

SearchRules classicRules(RunContext& run)
{
    const TrainingOptions& options = run.options;
    SearchRules rules{.stream = static_cast<std::uint32_t>(run.random.next()),
                      .candidates = static_cast<std::uint32_t>(options.population.value_or(1500)),
                      .range = static_cast<float>(options.weightRange.value_or(defaultWeightRange)),
                      .startTemperature = static_cast<float>(options.startTemperature.value_or(1)),
                      .stopTemperature = static_cast<float>(options.stopTemperature.value_or(1e-4)),
                      .cooling = static_cast<float>(options.cooling.value_or(1.1))};
    if (options.reheats || !run.budget.isExplicit())
        rules.passLimit = options.reheats.value_or(5);
    return rules;
}

std::vector<float> zeroWeights(const Topology& topology)
{
    std::vector<float> weights(topology.weightCount());
    startConstants(topology, weights);
    return weights;
}

class Classic final : public Method {
public:
    explicit Classic(RunContext& run)
        : m_run(run)
        , m_rules(classicRules(run))
        , m_search(run.pool, m_rules, run.trainsOn ? run.best.weights(0).values : zeroWeights(run.problem.topology))
    {
    }

    void advance(HistoryPoint& point) override
    {
        const std::uint32_t roundsBefore = m_search.state().rounds;
        m_search.advance(roundsAtOnce(), m_run.stop);
        const SearchState& state = m_search.state();
        m_run.budget.countRounds(state.rounds - roundsBefore);

        const double energy = m_run.problem.energy(state.loss, m_run.problem.scoredRows);
        if (energy < m_run.best.standing(0).rank)
            m_run.best.replace(0, {m_search.weights()}, {energy, energy});
        point.phase = Phase::Fitting;
        point.reheats = static_cast<int>(std::min(state.passes, m_rules.passLimit - 1));
        point.temperature = state.temperature;
    }

    [[nodiscard]] bool isFinished() const override { return m_search.state().passes >= m_rules.passLimit; }
    [[nodiscard]] int population() const override { return static_cast<int>(m_rules.candidates); }
    [[nodiscard]] bool hasDiverged() const override { return isFinished() && std::isinf(m_search.state().loss); }

    void reheat() override { m_search.setTemperature(m_rules.startTemperature); }
    void setTemperature(double temperature) override { m_search.setTemperature(static_cast<float>(temperature)); }

private:
    /// A few milliseconds' worth, judged by arithmetic and not by the clock.
    [[nodiscard]] std::uint32_t roundsAtOnce() const
    {
        const double perRound = 1.0 * m_rules.candidates * static_cast<double>(m_run.problem.scoredRows)
                                * static_cast<double>(m_run.problem.topology.weightCount());
        const double affordable = 4e8 * m_run.pool.naturalPopulation(1) / perRound;
        return static_cast<std::uint32_t>(std::clamp(std::min(affordable, m_run.budget.roundsLeft()), 1.0, 64.0));
    }

    RunContext& m_run;
    SearchRules m_rules;
    CandidateSearch m_search;
};

} // namespace

std::unique_ptr<Method> makeClassic(RunContext& run)
{
    return std::make_unique<Classic>(run);
}

} // namespace lehr
