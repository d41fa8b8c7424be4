#include "core/train/evolve/evolution.h"

#include "core/compute/population.h"
#include "core/train/anneal/schedule.h"
#include "core/train/evolve/cosine_basis.h"
#include "core/train/evolve/cosyne.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace lehr {
namespace {

int evolvedPopulation(const Problem& problem, const TrainingOptions& options)
{
    return options.population.value_or(std::clamp(problem.affordableChains(), 4, 128));
}

class Evolution final : public Method {
public:
    explicit Evolution(RunContext& run)
        : m_run(run)
        , m_basis(run.problem.topology.weightCount(), run.options.coefficients.value_or(maximumWeightCount + 1))
        , m_population(run.pool, evolvedPopulation(run.problem, run.options))
        , m_pass(nextPass())
    {
        // Few coefficients catch only a little of a random network's size.
        const auto gain = static_cast<float>(std::sqrt(static_cast<double>(run.problem.topology.weightCount())
                                                       / static_cast<double>(m_basis.geneCount())));
        for (int index = 0; index < m_population.size(); ++index) {
            m_controls.push_back({.chain = static_cast<std::uint32_t>(index)});
            m_genes.push_back(
                m_basis.toGenes(run.trainsOn ? run.best.weights(0).values : run.startingWeights.draw(run.random)));
            for (float& gene : m_genes.back())
                gene *= run.trainsOn ? 1 : gain;
        }
    }

    void advance(HistoryPoint& point) override
    {
        const Stopwatch watch;
        if (m_pass.isDone())
            reheat();
        const std::vector<Standing> standings = scoreAndSort();
        if (standings.empty())
            return;
        if (standings.front().rank < m_run.best.standing(0).rank)
            m_run.best.replace(0, {m_basis.toWeights(m_genes.front())}, standings.front());
        m_generationsWithoutFinite = standings.front().rank < worstEnergy ? 0 : m_generationsWithoutFinite + 1;

        const auto energyAt = [&](std::size_t tenths) {
            const double energy = standings[tenths * standings.size() / 10].energy;
            return std::isfinite(energy) ? energy : notMeasured;
        };
        point.phase = Phase::Fitting;
        point.reheats = m_reheats;
        point.temperature = m_pass.temperature();
        point.spreadLow = energyAt(1);
        point.spreadHigh = energyAt(9);

        cosyne::breed(m_genes, m_pass.temperature(), m_run.random);
        cosyne::permute(m_genes, m_run.random);
        m_run.budget.measureRound(watch.seconds());
        m_pass.cool(m_run.budget.roundsLeft());
        m_run.budget.countRounds(1);
    }

    [[nodiscard]] bool isFinished() const override { return m_pass.isDone() && m_reheats + 1 == m_run.options.reheats; }
    [[nodiscard]] int population() const override { return m_population.size(); }
    [[nodiscard]] bool hasDiverged() const override { return m_generationsWithoutFinite >= 100; }

    void reheat() override
    {
        ++m_reheats;
        m_pass = nextPass();
    }

    void setTemperature(double temperature) override { m_pass.jumpTo(temperature); }

private:
    /// The temperature is the size of a mutation.
    [[nodiscard]] CoolingPass nextPass() const
    {
        const TrainingOptions& options = m_run.options;
        const double start = options.startTemperature.value_or(std::max(0.05, options.stopTemperature.value_or(0)));
        const double stop = options.stopTemperature.value_or(start / 20);
        const double generations = options.cooling ? std::log(start / stop) / std::log(*options.cooling) : 2000;
        return {start, stop, std::max(generations, 1.0), CoolingPass::Curve::Geometric};
    }

    /// Nothing if the round was interrupted.
    std::vector<Standing> scoreAndSort()
    {
        for (int index = 0; index < m_population.size(); ++index)
            m_population.store(index, m_basis.toWeights(m_genes[index]));
        std::vector<Standing> standings;
        for (const ChainScore& score : m_population.advance(m_controls, {}, [this] { return m_run.isInterrupted(); })) {
            const double energy = m_run.problem.energy(score.loss, m_run.problem.scoredRows);
            const double rank = energy + m_run.decayPerRow(m_run.weightDecay) * score.squaredWeights;
            standings.push_back(std::isfinite(rank) ? Standing{rank, energy} : Standing{});
        }
        if (standings.empty())
            return {};

        // The newer of two equals comes first, so that the population can drift across a flat loss.
        std::vector<std::size_t> order(standings.size());
        std::iota(order.rbegin(), order.rend(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t index) { return standings[index].rank; });
        std::vector<cosyne::Genes> genes;
        std::vector<Standing> sorted;
        for (const std::size_t index : order) {
            genes.push_back(std::move(m_genes[index]));
            sorted.push_back(standings[index]);
        }
        m_genes = std::move(genes);
        return sorted;
    }

    RunContext& m_run;
    CosineBasis m_basis;
    Population m_population;
    CoolingPass m_pass;
    std::vector<ChainControl> m_controls;
    std::vector<cosyne::Genes> m_genes;
    int m_reheats = 0;
    int m_generationsWithoutFinite = 0;
};

} // namespace

void planEvolution(Plan& plan, const Problem& problem, const TrainingOptions& options)
{
    const std::size_t weights = problem.topology.weightCount();
    const int largest = std::max(problem.affordableChains(), 4);
    if (const int population = evolvedPopulation(problem, options); population < 4 || population > largest) {
        throw InputError(fmt::format("The population is {}; to evolve {} weights it must be from 4 to {}.", population,
                                     weights, largest));
    }
    if (options.average > 1)
        throw InputError("The evolve trainer keeps one network, so there are none to average. Choose anneal.");

    plan.method = "Evolution of the weights by CoSyNE.";
    if (const std::size_t coefficients = options.coefficients.value_or(0); coefficients > weights) {
        plan.warnings.push_back(
            {"coefficients", fmt::format("There are more coefficients ({}) than weights ({}), so the weights were "
                                         "evolved directly.",
                                         coefficients, weights)});
    } else if (const std::size_t most = (std::size_t{1} << 26) / weights; coefficients > most) {
        throw InputError(fmt::format("There are {} coefficients; with {} weights, at most {} fit in memory.",
                                     coefficients, weights, most));
    } else if (coefficients > 0) {
        plan.method =
            fmt::format("Evolution by CoSyNE of {} cosine coefficients for {} weights.", coefficients, weights);
    }
    if (!options.weightDecay)
        plan.method += " It chooses no weight decay.";
    plan.stages.push_back({problem, [](RunContext& run) { return std::make_unique<Evolution>(run); }});
}

} // namespace lehr
