#include "core/train/anneal/decay_search.h"

#include "core/train/anneal/chains.h"
#include "core/train/anneal/moves.h"

#include <cmath>

namespace lehr {
namespace {

constexpr int longestSearchRounds = 400;
constexpr double stuckRatio = 4;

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

int searchChains(RunContext& run)
{
    const int folds = std::max(foldsNeeded(run.problem), wantedChains(run) / searchedDecayCount);
    return searchedDecayCount * std::min(folds, run.problem.affordableChains() / searchedDecayCount);
}

class DecaySearch final : public Method {
public:
    explicit DecaySearch(RunContext& run)
        : m_run(run)
        , m_moves(run)
        , m_chains(run, searchChains(run))
        , m_pass(m_moves.pass(longestSearchRounds))
    {
        // The chains of a fold differ in nothing but the decay, so that chance decides little between them.
        for (int first = 0; first < m_chains.size(); first += searchedDecayCount) {
            startFold(first);
            for (int index = 0; index < searchedDecayCount; ++index) {
                ChainControl& control = m_chains.control(first + index);
                control.stream = m_chains.control(first).stream;
                control.stepSize = static_cast<float>(m_moves.stepSize);
                control.decay = static_cast<float>(run.decayPerRow(decayAt(index)));
                control.fold = first / searchedDecayCount % run.problem.validatingFolds;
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

        std::vector<int> folds; // Those that have a result, by their first chain.
        for (int first = 0; first < m_chains.size(); first += searchedDecayCount) {
            if (mendFold(first))
                folds.push_back(first);
        }
        if (folds.empty()) {
            reheat();
            return;
        }
        const std::vector<double> energies = validationEnergies(folds);
        const auto leader = static_cast<int>(std::ranges::min_element(energies) - energies.begin());
        m_run.weightDecay = decayAt(leader + offsetOfMinimum(energies, leader));
        point.validationEnergy = energies[leader];
        m_leaders = folds;
        for (int& chain : m_leaders)
            chain += leader;
        // Should the run end here, the leading decay's networks are its result.
        for (int member = 0; member < m_run.best.count(); ++member)
            m_chains.promote(folds[member % folds.size()] + leader, member);
        m_run.validationFold = m_chains.control(folds.front()).fold;
        m_run.searchRoundCost = m_chains.roundCost();
    }

    /// Of the chains with the leading decay, each fold's best validates, unless it is stuck.
    void conclude(HistoryPoint& /*point*/) override
    {
        std::ranges::sort(m_leaders, {}, [this](int chain) { return m_chains.standing(chain).energy; });
        NetworkGroup group{m_run.problem.topology};
        for (const int chain : m_leaders) {
            const int fold = m_chains.control(chain).fold;
            const double reachable =
                std::max(m_chains.validationEnergy(m_leaders.front()), m_chains.standing(m_leaders.front()).energy);
            if (std::ranges::count(group.upbringings, fold, &Upbringing::fold) > 0
                || m_chains.standing(chain).energy > stuckRatio * reachable)
                continue;
            if (auto weights = m_chains.weights(chain)) {
                group.members.push_back({std::move(*weights)});
                group.upbringings.push_back({fold});
            }
        }
        m_run.validators.assign(group.members.empty() ? 0 : 1, group);
    }

    [[nodiscard]] bool isFinished() const override { return m_pass.isDone(); }
    [[nodiscard]] int population() const override { return m_chains.size(); }
    [[nodiscard]] bool isOutgrown() const override { return wantedChains(m_run) > 2 * m_chains.size(); }

    void reheat() override { m_pass.jumpTo(m_moves.startTemperature); }
    void setTemperature(double temperature) override { m_pass.jumpTo(temperature); }

private:
    void startFold(int first)
    {
        const Weights weights{m_run.startingWeights.draw(m_run.random)};
        for (int chain = first; chain < first + searchedDecayCount; ++chain)
            m_chains.startFrom(chain, weights);
    }

    /// A chain that has overflowed, or lost its device, goes on from the nearest decay in its fold, which has not seen
    /// the validation rows either. False if there was none, and the fold starts again.
    bool mendFold(int first)
    {
        std::vector<int> sound;
        std::vector<int> broken;
        for (int chain = first; chain < first + searchedDecayCount; ++chain)
            (m_chains.standing(chain).energy < brokenEnergy ? sound : broken).push_back(chain);
        if (broken.empty())
            return true;
        for (int chain = first; chain < first + searchedDecayCount; ++chain)
            m_chains.control(chain).stepSize *= stepAfterBreaking;
        if (sound.empty()) {
            startFold(first);
            return false;
        }
        std::vector<Clone> clones;
        for (const int chain : broken) {
            const int nearest = std::ranges::min(sound, {}, [chain](int other) { return std::abs(other - chain); });
            clones.push_back({static_cast<std::uint32_t>(nearest), static_cast<std::uint32_t>(chain)});
        }
        m_chains.clone(clones);
        return true;
    }

    /// For each decay, the mean over these folds. It is finite even if a network overflows on a validation row.
    /// A chain is stuck in a local minimum if it fits its own rows far worse than another, with no less decay, fits all
    /// rows. That says nothing about its decay, so it counts only if all of that decay's chains are stuck.
    [[nodiscard]] std::vector<double> validationEnergies(std::span<const int> folds) const
    {
        std::vector<double> energies(searchedDecayCount);
        double reachable = brokenEnergy;
        for (int index = searchedDecayCount - 1; index >= 0; --index) {
            std::vector<int> chains;
            for (const int first : folds) {
                chains.push_back(first + index);
                reachable = std::fmin(reachable, std::max(m_chains.validationEnergy(first + index),
                                                          m_chains.standing(first + index).energy));
            }
            const auto isStuck = [&](int chain) { return m_chains.standing(chain).energy > stuckRatio * reachable; };
            if (!std::ranges::all_of(chains, isStuck))
                std::erase_if(chains, isStuck);
            for (const int chain : chains)
                energies[index] +=
                    std::fmin(m_chains.validationEnergy(chain), brokenEnergy) / static_cast<double>(chains.size());
        }
        return energies;
    }

    /// Of the parabola through the lowest energy and its neighbours, on a log scale.
    static double offsetOfMinimum(const std::vector<double>& energies, int lowest)
    {
        if (lowest == 0 || lowest == searchedDecayCount - 1)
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
    std::vector<int> m_leaders; // The chains that have the best decay so far.
};

} // namespace

std::unique_ptr<Method> makeDecaySearch(RunContext& run)
{
    return std::make_unique<DecaySearch>(run);
}

} // namespace lehr
