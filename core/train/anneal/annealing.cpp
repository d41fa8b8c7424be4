#include "core/train/anneal/annealing.h"

#include "core/train/anneal/moves.h"
#include "core/train/anneal/selection.h"
#include "core/train/quench.h"

#include <cmath>

namespace lehr {
namespace {

constexpr double passGrowth = 3;

int annealingPopulation(RunContext& run)
{
    // Guided chains need company to get past a poor start. A blind chain gains more from having the time itself.
    const int members = run.best.count();
    const int fewest = std::max(run.problem.moves == MoveKind::Blind ? 1 : 8, members);
    return std::max(members, run.options.population.value_or(run.pool.naturalPopulation(fewest)));
}

class Annealing final : public Method {
public:
    explicit Annealing(RunContext& run)
        : m_run(run)
        , m_moves(run)
        , m_chains(run, annealingPopulation(run))
        , m_passRounds(m_moves.firstPassRounds)
        , m_pass(m_moves.pass(m_passRounds))
    {
        for (int chain = 0; chain < m_chains.size(); ++chain) {
            const int member = chain % run.best.count();
            // What was found before this stage competes with fresh chains.
            if (run.trainsOn || (chain == member && run.best.standing(member).energy < worstEnergy))
                m_chains.startFrom(chain, run.best.weights(member));
            else
                m_chains.startAtRandom(chain);
            m_chains.control(chain).stepSize = m_moves.drawStepSize(run.random);
        }
    }

    void advance(HistoryPoint& point) override
    {
        if (m_pass.isDone() && !m_quench)
            reheat();
        point.reheats = m_reheats;
        if (m_quench)
            quench(point);
        else
            cool(point);
    }

    [[nodiscard]] bool isFinished() const override { return m_isFinished; }
    [[nodiscard]] int population() const override { return m_chains.size(); }
    [[nodiscard]] bool hasDiverged() const override { return m_roundsWithoutFinite >= 20; }
    [[nodiscard]] bool isOutgrown() const override { return annealingPopulation(m_run) > 3 * m_chains.size(); }

    void reheat() override
    {
        const TrainingOptions& options = m_run.options;
        const double left = m_run.budget.roundsLeft();
        m_passRounds *= options.cooling ? 1 : passGrowth;
        // One long pass ends lower than two short ones, so the last takes all that is left.
        const double lastReserve = left * m_quenchShare / (1 + m_quenchShare);
        const bool quenches = isQuenchWorthwhile(m_run, lastReserve * m_chains.roundCost());
        const bool isLast = !options.cooling && !options.reheats
                            && left < m_passRounds * passGrowth * (quenches ? 1 + m_quenchShare : 1);
        m_pass = m_moves.pass(isLast && m_run.budget.isExplicit() ? worstEnergy : m_passRounds);
        m_quenchReserve = isLast && quenches ? lastReserve : 0;
        m_quench.reset();
        m_roundsInPass = 0;
        ++m_reheats;
    }

    void setTemperature(double temperature) override
    {
        m_quench.reset();
        m_pass.jumpTo(temperature);
    }

private:
    void cool(HistoryPoint& point)
    {
        point.phase = Phase::Fitting;
        point.temperature = m_pass.temperature();
        if (!m_chains.advance(point.temperature, m_moves.noise(point.temperature)))
            return;
        m_chains.reportSpread(point);
        m_pass.cool(m_run.budget.roundsLeft() + 1 - m_quenchReserve);
        ++m_roundsInPass;

        ++m_roundsWithoutFinite;
        for (int member = 0; member < m_run.best.count(); ++member) {
            Family family(m_run, m_chains, member);
            family.promoteBest();
            family.restartBroken();
            if (m_pass.isDone())
                family.breed();
            if (family.hasFiniteChain())
                m_roundsWithoutFinite = 0;
        }

        if (m_pass.isDone())
            planQuench();
        if (m_pass.isDone() && !m_quench)
            judgePass();
    }

    void quench(HistoryPoint& point)
    {
        m_quench->advance(point);
        if (m_quench->isFinished()) {
            m_quench.reset();
            // Where it gets little further than the chains do, they keep most of the time.
            const double chainRank = m_chains.standing(Family(m_run, m_chains, 0).bestChain()).rank;
            m_quenchShare = 2 * m_run.best.standing(0).rank < chainRank ? 2 : 0.2;
            judgePass();
        }
    }

    void planQuench()
    {
        const Budget& budget = m_run.budget;
        const bool isLast = m_quenchReserve > 0;
        QuenchPlan plan{.work = (isLast ? budget.roundsLeft() : m_quenchShare * m_roundsInPass) * m_chains.roundCost(),
                        .budgetEnd = std::lerp(budget.fractionUsed(), budget.stageEnd(), isLast ? 1 : 0.5),
                        .fillsBudget = isLast};
        if (!isQuenchWorthwhile(m_run, plan.work))
            return;
        // The best network has had a quench, which hides whether the chains have since found a deeper valley.
        for (int member = 0; m_hasQuenched && member < m_run.best.count(); ++member)
            plan.rivals.push_back(
                m_chains.weights(Family(m_run, m_chains, member).bestChain()).value_or(std::vector<float>()));
        m_hasQuenched = true;
        m_quench = makeQuench(m_run, std::move(plan));
    }

    void judgePass()
    {
        double rank = 0;
        for (int member = 0; member < m_run.best.count(); ++member)
            rank += m_run.best.standing(member).rank;
        const bool mayConverge = !m_run.budget.isExplicit() && !m_run.options.reheats && m_reheats >= 3;
        m_isFinished = (mayConverge && rank >= 0.98 * m_rankBeforePass) || m_reheats + 1 == m_run.options.reheats;
        m_rankBeforePass = rank;
    }

    RunContext& m_run;
    MoveSettings m_moves;
    Chains m_chains;
    double m_passRounds;
    CoolingPass m_pass;
    std::unique_ptr<Method> m_quench;
    double m_quenchReserve = 0; // Rounds' worth of the budget that the last pass leaves for the quench.
    int m_roundsInPass = 0;
    int m_reheats = 0;
    int m_roundsWithoutFinite = 0;
    double m_rankBeforePass = worstEnergy;
    bool m_isFinished = false;
    bool m_hasQuenched = false;
    double m_quenchShare = 2; // Times the work of the pass before it.
};

} // namespace

std::unique_ptr<Method> makeAnnealing(RunContext& run)
{
    return std::make_unique<Annealing>(run);
}

} // namespace lehr
