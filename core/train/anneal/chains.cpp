#include "core/train/anneal/chains.h"

#include "core/train/integer_weights.h"

#include <cmath>
#include <utility>

namespace lehr {

std::uint32_t stepsPerRound(const Problem& problem)
{
    if (problem.moves == MoveKind::Blind)
        return problem.scoredRows > 2048 ? 8 : 32;
    const std::size_t rows = std::clamp<std::size_t>(60'000'000 / problem.topology.weightCount(), 1024,
                                                     problem.scoredRows > 4096 ? 25'600 : 12'800);
    return static_cast<std::uint32_t>(rows / problem.batchRows);
}

Chains::Chains(RunContext& run, int size)
    : m_run(run)
    , m_population(run.pool, size)
    , m_standings(size)
    , m_validationEnergies(size, worstEnergy)
    , m_stepsPerRound(static_cast<std::uint32_t>(run.options.stepsPerRound.value_or(stepsPerRound(run.problem))))
{
    for (int chain = 0; chain < size; ++chain) {
        m_controls.push_back({.chain = static_cast<std::uint32_t>(chain),
                              .stream = static_cast<std::uint32_t>(run.random.next()),
                              .decay = static_cast<float>(run.decayPerRow(run.weightDecay))});
    }
    for (int fold = 0; fold < foldCount; ++fold)
        m_foldSizes.push_back(run.problem.table->foldSize(fold, run.problem.scoredRows));
}

void Chains::startAtRandom(int chain)
{
    startFrom(chain, {m_run.startingWeights.draw(m_run.random)});
}

void Chains::startFrom(int chain, const Weights& weights)
{
    const Problem& problem = m_run.problem;
    if (problem.largestInteger == 0)
        m_population.store(chain, weights.values);
    else if (weights.scales.empty())
        startFrom(chain, roundToIntegers(problem.topology, weights.values, problem.largestInteger));
    else
        m_population.store(chain, blindState(problem.topology, weights));
}

void Chains::clone(std::span<const Clone> clones)
{
    m_population.clone(clones);
    for (const Clone& clone : clones) {
        m_controls[clone.to].stepSize = m_controls[clone.from].stepSize;
        m_standings[clone.to] = m_standings[clone.from];
        m_validationEnergies[clone.to] = m_validationEnergies[clone.from];
    }
}

bool Chains::advance(double temperature, double noise, bool scores)
{
    const Problem& problem = m_run.problem;
    const Steps steps{.first = m_steps,
                      .count = m_hasStarted ? m_stepsPerRound : 0,
                      .temperature = static_cast<float>(temperature),
                      .noise = static_cast<float>(noise),
                      .endsWithScores = scores};
    const Stopwatch watch;
    const std::vector<ChainScore> results =
        m_population.advance(m_controls, steps, [this] { return m_run.isInterrupted(); });
    if (results.empty())
        return false;
    m_steps += steps.count;
    if (std::exchange(m_hasStarted, true)) {
        m_run.budget.countRounds(1);
        m_run.budget.measureRound(watch.seconds());
    }

    for (int chain = 0; scores && chain < size(); ++chain) {
        const ChainControl& control = m_controls[chain];
        const std::size_t foldSize = control.fold == noFold ? 0 : m_foldSizes[control.fold];
        const double energy = problem.energy(results[chain].loss, problem.scoredRows - foldSize);
        const double rank = energy + (problem.loss == Loss::Max ? 0 : control.decay * results[chain].squaredWeights);
        m_standings[chain] = std::isfinite(rank) ? Standing{rank, energy} : Standing{};
        m_validationEnergies[chain] = foldSize > 0 ? problem.energy(results[chain].foldLoss, foldSize) : 0;
    }
    return true;
}

void Chains::promote(int chain, int member)
{
    const Problem& problem = m_run.problem;
    if (auto state = m_population.state(chain)) {
        m_run.best.replace(member, weightsOfState(problem.topology, std::move(*state), problem.largestInteger > 0),
                           m_standings[chain]);
    }
}

std::optional<std::vector<float>> Chains::weights(int chain)
{
    auto state = m_population.state(chain);
    if (state)
        state->resize(m_run.problem.topology.weightCount());
    return state;
}

double Chains::roundCost() const
{
    const Problem& problem = m_run.problem;
    const double waves = std::ceil(1.0 * size() / m_run.pool.naturalPopulation(1));
    return 3 * waves * m_stepsPerRound * problem.batchRows * static_cast<double>(problem.topology.weightCount());
}

void Chains::reportSpread(HistoryPoint& point) const
{
    std::vector<double> energies;
    for (const Standing& standing : m_standings) {
        if (standing.energy < worstEnergy)
            energies.push_back(standing.energy);
    }
    std::ranges::sort(energies);
    point.spreadLow = energies.empty() ? notMeasured : energies[energies.size() / 10];
    point.spreadHigh = energies.empty() ? notMeasured : energies[energies.size() - 1 - energies.size() / 10];
}

} // namespace lehr
