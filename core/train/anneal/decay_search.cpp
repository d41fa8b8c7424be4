#include "core/train/anneal/decay_search.h"

#include "core/train/anneal/chains.h"
#include "core/train/anneal/moves.h"

#include <cmath>

namespace lehr {
namespace {

constexpr int decayCount = 8;
constexpr int longestSearchRounds = 400;

/// From 0.0003 to 23, five times more at each step. `index` may lie between two.
double decayAt(double index)
{
    return 3e-4 * std::pow(5, index);
}

/// A large table has enough rows in fewer folds.
int foldsNeeded(const Problem& problem)
{
    return problem.scoredRows > 6000 ? 2 : problem.scoredRows > 3000 ? 3 : foldCount;
}

int wantedChains(RunContext& run)
{
    return run.options.population.value_or(run.pool.naturalPopulation(1));
}

class DecaySearch final : public Method {
public:
    explicit DecaySearch(RunContext& run)
        : m_run(run)
        , m_moves(run)
        , m_chains(run, decayCount * std::max(foldsNeeded(run.problem), wantedChains(run) / decayCount))
        , m_pass(m_moves.pass(longestSearchRounds))
    {
        // The chains of a fold differ in nothing but the decay, so that chance decides little between them.
        for (int first = 0; first < m_chains.size(); first += decayCount) {
            const Weights weights{run.startingWeights.draw(run.random)};
            for (int index = 0; index < decayCount; ++index) {
                ChainControl& control = m_chains.control(first + index);
                control.stream = m_chains.control(first).stream;
                control.stepSize = static_cast<float>(m_moves.stepSize);
                control.decay = static_cast<float>(run.decayPerRow(decayAt(index)));
                control.fold = first / decayCount % foldCount;
                m_chains.startFrom(first + index, weights);
            }
        }
    }

    void advance(HistoryPoint& point) override
    {
        point.phase = Phase::Validating;
        point.temperature = m_pass.temperature();
        if (!m_chains.advance(point.temperature, m_moves.noise(point.temperature)))
            return;
        m_chains.reportSpread(point);
        m_pass.cool(m_run.budget.roundsLeft() + 1);

        const std::vector<double> energies = validationEnergies();
        const auto leader = static_cast<int>(std::ranges::min_element(energies) - energies.begin());
        m_run.weightDecay = decayAt(leader + offsetOfMinimum(energies, leader));
        if (energies[leader] == worstEnergy)
            return;
        point.validationEnergy = energies[leader];
        // Should the run end here, the leading decay's networks are its result.
        for (int member = 0; member < m_run.best.count(); ++member) {
            const int chain = (leader + member * decayCount) % m_chains.size();
            if (m_chains.standing(chain).energy < worstEnergy)
                m_chains.promote(chain, member);
        }
    }

    [[nodiscard]] bool isFinished() const override { return m_pass.isDone(); }
    [[nodiscard]] int population() const override { return m_chains.size(); }
    [[nodiscard]] bool isOutgrown() const override { return wantedChains(m_run) > 2 * m_chains.size(); }

    void reheat() override { m_pass.jumpTo(m_moves.startTemperature); }
    void setTemperature(double temperature) override { m_pass.jumpTo(temperature); }

private:
    /// For each decay, the mean over its chains.
    [[nodiscard]] std::vector<double> validationEnergies() const
    {
        std::vector<double> energies(decayCount);
        for (int chain = 0; chain < m_chains.size(); ++chain)
            energies[chain % decayCount] += m_chains.validationEnergy(chain) * decayCount / m_chains.size();
        return energies;
    }

    /// Of the parabola through the lowest energy and its neighbours, on a log scale.
    static double offsetOfMinimum(const std::vector<double>& energies, int lowest)
    {
        if (lowest == 0 || lowest == decayCount - 1)
            return 0;
        const double before = std::log(energies[lowest - 1] / energies[lowest]);
        const double after = std::log(energies[lowest + 1] / energies[lowest]);
        const double offset = (before - after) / (2 * (before + after));
        return std::isfinite(offset) ? offset : 0;
    }

    RunContext& m_run;
    MoveSettings m_moves;
    Chains m_chains;
    CoolingPass m_pass;
};

} // namespace

std::unique_ptr<Method> makeDecaySearch(RunContext& run)
{
    return std::make_unique<DecaySearch>(run);
}

} // namespace lehr
