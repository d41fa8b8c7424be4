#include "core/train/race/fold_pass.h"

#include "core/train/anneal/chains.h"
#include "core/train/anneal/moves.h"

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr double roundsInAPass = 40;
/// The usual step size suits close fits. On noisy tables, shorter steps validate better.
constexpr double raceStepFactor = 0.6;
/// Chains are scored once they have learnt from this many times the scored rows, which keeps scoring a small part of
/// the work.
constexpr double rowsBetweenScores = 5;

std::uint32_t stepsInARound(RunContext& run, const PassPlan& plan, int chains)
{
    const double usual = stepsPerRound(run.problem);
    const double rows =
        std::min(plan.mostRows, affordableRows(run, plan.budgetEnd - run.budget.plannedFraction(), chains));
    return static_cast<std::uint32_t>(
        run.budget.roundLimit() ? usual : std::clamp(rows / run.problem.batchRows / roundsInAPass, 4.0, 4 * usual));
}

class FoldPass final : public Method {
public:
    FoldPass(RunContext& run, PassPlan plan, PassWatcher watcher)
        : m_run(run)
        , m_plan(std::move(plan))
        , m_watcher(std::move(watcher))
        , m_moves(run)
        , m_chains(run, m_plan.folds * static_cast<int>(m_plan.entrants.size()))
        , m_roundRows(1.0 * stepsInARound(run, m_plan, m_chains.size()) * run.problem.batchRows)
        , m_pass(m_moves.pass(m_plan.mostRows / m_roundRows))
        , m_lanes(run.pool.naturalPopulation(1))
    {
        m_chains.setStepsPerRound(static_cast<std::uint32_t>(m_roundRows / run.problem.batchRows));
        for (int chain = 0; chain < m_chains.size(); ++chain) {
            const Entrant& entrant = m_plan.entrants[chain / m_plan.folds];
            if (entrant.start.empty())
                m_chains.startAtRandom(chain);
            else
                m_chains.startFrom(chain, entrant.start[chain % m_plan.folds]);
            ChainControl& control = m_chains.control(chain);
            control.stepSize = static_cast<float>(m_moves.stepSize * raceStepFactor * entrant.stepFactor);
            control.decay = static_cast<float>(run.decayPerRow(entrant.decay));
            control.fold = m_plan.validates ? chain % m_plan.folds : noFold;
        }
    }

    void advance(HistoryPoint& point) override
    {
        point.phase = m_plan.phase;
        point.temperature = m_pass.temperature();
        const bool hasStarted = m_rounds++ > 0; // The first round takes no steps.
        const double before = m_run.budget.plannedFraction();
        if (hasStarted)
            m_pass.cool(roundsLeft());
        m_unscoredRows += hasStarted ? m_roundRows : 0;
        const bool scores =
            !hasStarted ? !m_plan.entrants.front().start.empty()
                        : m_rounds == 2 || m_pass.isDone()
                              || m_unscoredRows >= rowsBetweenScores * static_cast<double>(m_run.problem.scoredRows);
        if (!m_chains.advance(point.temperature, m_moves.noise(point.temperature), scores))
            return;
        if (scores) {
            m_unscoredRows = 0;
            m_chains.reportSpread(point);
            keepCheckpoints();
            restartBroken();
            if (!m_result.checkpoints.empty())
                m_validationEnergy = m_watcher.onBetter(m_result.checkpoints.front());
        }
        point.validationEnergy = m_validationEnergy;
        if (hasStarted) {
            const double share = m_run.budget.plannedFraction() - before;
            m_roundShare = m_roundShare == 0 ? share : std::lerp(m_roundShare, share, 0.3);
            m_result.rows += m_roundRows;
        }
        m_result.hasCooled |= scores && m_pass.progress() > 0.85;
    }

    void conclude(HistoryPoint& point) override
    {
        m_result.roundCost = m_chains.roundCost();
        point.validationEnergy = m_watcher.onEnd(std::move(m_result));
    }

    [[nodiscard]] bool isFinished() const override { return m_pass.isDone(); }
    [[nodiscard]] int population() const override { return m_chains.size(); }
    [[nodiscard]] bool isOutgrown() const override { return m_run.pool.naturalPopulation(1) > 3 * m_lanes; }
    void reheat() override { m_pass.jumpTo(m_moves.startTemperature); }
    void setTemperature(double temperature) override { m_pass.jumpTo(temperature); }

private:
    [[nodiscard]] double roundsLeft() const
    {
        const double share =
            m_run.budget.roundLimit() ? 1 / static_cast<double>(*m_run.budget.roundLimit()) : m_roundShare;
        return share > 0 ? std::floor((m_plan.budgetEnd - m_run.budget.plannedFraction()) / share + 1e-6) : HUGE_VAL;
    }

    void keepCheckpoints()
    {
        std::vector<Checkpoint> scored;
        for (std::size_t entrant = 0; entrant < m_plan.entrants.size(); ++entrant) {
            Checkpoint& now = scored.emplace_back(Checkpoint{entrant, {}, 0, 0, m_plan.entrants[entrant].stepFactor});
            for (int fold = 0; fold < m_plan.folds; ++fold) {
                now.energy += m_chains.standing(chainOf(entrant, fold)).energy / m_plan.folds;
                now.validationEnergy += m_chains.validationEnergy(chainOf(entrant, fold)) / m_plan.folds;
            }
        }
        std::erase_if(scored,
                      [](const Checkpoint& each) { return !std::isfinite(each.energy + each.validationEnergy); });
        std::ranges::stable_sort(scored, {}, &Checkpoint::validationEnergy);

        std::vector<Checkpoint>& kept = m_result.checkpoints;
        for (Checkpoint& now : scored) {
            const auto own = std::ranges::find(kept, now.entrant, &Checkpoint::entrant);
            const auto rival = own != kept.end() || kept.size() < m_plan.kept ? own : kept.end() - 1;
            if ((rival != kept.end() && now.validationEnergy > rival->validationEnergy) || !fetchNetworks(now))
                continue;
            if (rival != kept.end())
                kept.erase(rival);
            kept.insert(std::ranges::upper_bound(kept, now.validationEnergy, {}, &Checkpoint::validationEnergy),
                        std::move(now));
        }
    }

    /// False if a chain was lost with its device.
    bool fetchNetworks(Checkpoint& checkpoint)
    {
        checkpoint.networks.topology = m_run.problem.topology;
        for (int fold = 0; fold < m_plan.folds; ++fold) {
            const int chain = chainOf(checkpoint.entrant, fold);
            std::optional<std::vector<float>> weights = m_chains.weights(chain);
            if (!weights)
                return false;
            checkpoint.networks.members.push_back({std::move(*weights)});
            checkpoint.networks.upbringings.push_back(
                {m_chains.control(chain).fold, m_plan.entrants[checkpoint.entrant].decay});
        }
        return true;
    }

    void restartBroken()
    {
        for (int chain = 0; chain < m_chains.size(); ++chain) {
            if (m_chains.standing(chain).energy >= brokenEnergy) {
                m_chains.startAtRandom(chain);
                m_chains.control(chain).stepSize *= stepAfterBreaking;
            }
        }
    }

    [[nodiscard]] int chainOf(std::size_t entrant, int fold) const
    {
        return static_cast<int>(entrant) * m_plan.folds + fold;
    }

    RunContext& m_run;
    PassPlan m_plan;
    PassWatcher m_watcher;
    MoveSettings m_moves;
    Chains m_chains;
    double m_roundRows;
    CoolingPass m_pass;
    int m_lanes;
    PassResult m_result;
    int m_rounds = 0;
    double m_unscoredRows = 0;
    double m_roundShare = 0; // Of the run's budget, lately.
    double m_validationEnergy = notMeasured;
};

} // namespace

double affordableRows(RunContext& run, double share, int chains)
{
    constexpr double learningShare = 0.85; // Scoring takes the rest.
    const Budget& budget = run.budget;
    const double steps = budget.roundLimit() ? static_cast<double>(*budget.roundLimit()) * stepsPerRound(run.problem)
                                             : learningShare * budget.secondLimit().value_or(defaultSeconds)
                                                   / run.pool.secondsPerStep(chains);
    return share * steps * run.problem.batchRows;
}

std::unique_ptr<Method> makeFoldPass(RunContext& run, PassPlan plan, PassWatcher watcher)
{
    return std::make_unique<FoldPass>(run, std::move(plan), std::move(watcher));
}

} // namespace lehr
