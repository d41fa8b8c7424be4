#include "core/train/anneal/annealing.h"

#include "core/train/anneal/moves.h"
#include "core/train/anneal/selection.h"
#include "core/train/quench.h"

#include <cmath>

namespace lehr {
namespace {

constexpr double passGrowth = 3;
constexpr double quenchShare = 0.2; // Of the work of the pass before it.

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
        const bool isLast = !options.cooling && !options.reheats && left < m_passRounds * passGrowth;
        m_pass = m_moves.pass(isLast && m_run.budget.isExplicit() ? worstEnergy : m_passRounds);
        m_quenchReserve = isLast && isQuenchWorthwhile(m_run) ? left * quenchShare / (1 + quenchShare) : 0;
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

        if (m_pass.isDone() && isQuenchWorthwhile(m_run))
            m_quench =
                makeQuench(m_run, m_quenchReserve > 0 ? worstEnergy : quenchShare * m_roundsInPass * roundCost());
        if (m_pass.isDone() && !m_quench)
            judgePass();
    }

    void quench(HistoryPoint& point)
    {
        m_quench->advance(point);
        if (m_quench->isFinished()) {
            m_quench.reset();
            judgePass();
        }
    }

    /// The multiply-adds of one compute unit in a round: a measure of time that does not read the clock.
    [[nodiscard]] double roundCost() const
    {
        const Problem& problem = m_run.problem;
        const double waves = std::ceil(1.0 * m_chains.size() / m_run.pool.naturalPopulation(1));
        return 3 * waves * stepsPerRound(problem) * problem.batchRows
               * static_cast<double>(problem.topology.weightCount());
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
};

} // namespace

std::unique_ptr<Method> makeAnnealing(RunContext& run)
{
    return std::make_unique<Annealing>(run);
}

} // namespace lehr
