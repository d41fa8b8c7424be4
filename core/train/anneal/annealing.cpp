#include "core/train/anneal/annealing.h"

#include "core/train/anneal/chains.h"
#include "core/train/anneal/moves.h"
#include "core/train/quench.h"

#include <cmath>

namespace lehr {
int tune(const char* name, int value); // TUNE
namespace {

int annealingPopulation(RunContext& run)
{
    const int members = run.best.count();
    return std::max(members, run.options.population.value_or(run.pool.naturalPopulation(
                                 std::max(run.problem.moves == MoveKind::Blind ? 1 : tune("POP", 8), members))));
}

class Annealing final : public Method {
public:
    explicit Annealing(RunContext& run)
        : m_run(run)
        , m_moves(run)
        , m_chains(run, annealingPopulation(run))
        , m_passRounds(m_moves.firstPassRounds)
        , m_pass(m_moves.pass(m_passRounds))
        , m_quenches(isQuenchWorthwhile(run) && tune("QUENCH", 1))
    {
        for (int chain = 0; chain < m_chains.size(); ++chain) {
            const int member = chain % run.best.count();
            // What an earlier stage found competes with fresh chains.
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
            beginPass();
        point.reheats = m_reheats;
        if (m_quench) {
            m_quench->advance(point);
            if (m_quench->isFinished()) {
                m_quench.reset();
                judgePass();
            }
            return;
        }

        point.phase = Phase::Fitting;
        point.temperature = m_pass.temperature();
        if (!m_chains.advance(point.temperature, m_moves.noise(point.temperature)))
            return;
        m_chains.reportSpread(point);
        m_pass.cool(m_run.budget.roundsLeft() + 1 - m_quenchReserve);
        ++m_roundsInPass;
        for (int member = 0; member < m_run.best.count(); ++member)
            select(member);
        if (m_pass.isDone())
            endPass();
    }

    [[nodiscard]] bool isFinished() const override { return m_isFinished; }
    [[nodiscard]] int population() const override { return m_chains.size(); }
    [[nodiscard]] bool hasDiverged() const override { return m_roundsWithoutFinite >= 20 * m_run.best.count(); }
    [[nodiscard]] bool isOutgrown() const override { return annealingPopulation(m_run) > 3 * m_chains.size(); }

    void reheat() override
    {
        m_quench.reset();
        beginPass();
    }

    void setTemperature(double temperature) override
    {
        m_quench.reset();
        m_pass.jumpTo(temperature);
    }

private:
    void beginPass()
    {
        const double growth = m_run.options.cooling ? 1 : tune("GROWTH", 30) * 0.1;
        const double left = m_run.budget.roundsLeft();
        m_passRounds *= growth;
        // One long pass ends lower than two short ones, so the last takes all that is left.
        const bool isLast = !m_run.options.cooling && !m_run.options.reheats && left < m_passRounds * (1 + growth);
        m_pass = m_moves.pass(isLast && m_run.budget.isExplicit() ? worstEnergy : m_passRounds);
        m_quenchReserve = m_quenches && isLast ? left * tune("RESERVE", 25) * 0.01 : 0;
        m_roundsInPass = 0;
        ++m_reheats;
        if (tune("REDRAW", 0))
            for (int chain = 0; chain < m_chains.size(); ++chain)
                m_chains.control(chain).stepSize = m_moves.drawStepSize(m_run.random);
    }

    void endPass()
    {
        const double roundCost = 3.0 * stepsPerRound(m_run.problem) * m_run.problem.batchRows
                                 * static_cast<double>(m_run.problem.topology.weightCount())
                                 * std::ceil(1.0 * m_chains.size() / m_run.pool.naturalPopulation(1));
        if (m_quenches)
            m_quench = makeQuench(m_run, m_quenchReserve > 0 ? worstEnergy
                                                             : tune("QSHARE", 30) * 0.01 * m_roundsInPass * roundCost);
        if (!m_quench)
            judgePass();
    }

    void judgePass()
    {
        double rank = 0;
        for (int member = 0; member < m_run.best.count(); ++member)
            rank += m_run.best.standing(member).rank;
        const bool hasConverged =
            !m_run.budget.isExplicit() && !m_run.options.reheats && m_reheats >= 2 && rank >= 0.98 * m_rankBeforePass;
        m_isFinished = hasConverged || m_reheats + 1 == m_run.options.reheats;
        m_rankBeforePass = rank;
    }

    /// Keeps a family's best, and restarts its broken chains and a few of its worst.
    void select(int member)
    {
        std::vector<int> family;
        for (int chain = member; chain < m_chains.size(); chain += m_run.best.count())
            family.push_back(chain);
        const auto rankOf = [&](int chain) { return m_chains.standing(chain).rank; };
        std::ranges::stable_sort(family, {}, rankOf);
        if (rankOf(family.front()) < m_run.best.standing(member).rank)
            m_chains.promote(family.front(), member);

        const auto finite =
            static_cast<int>(std::ranges::count_if(family, [&](int chain) { return rankOf(chain) < worstEnergy; }));
        m_roundsWithoutFinite = finite > 0 ? 0 : m_roundsWithoutFinite + 1;
        if (finite == 0) {
            restartFamily(family, member);
            return;
        }

        // However long the pass, about as many chains are replaced in it: more would leave only one lineage.
        const double rate =
            std::min(tune("SELMAX", 12) * 0.01, tune("SEL", 3) * 0.1 * m_pass.progress() / m_roundsInPass)
            + (m_pass.isDone() ? tune("END", 50) * 0.01 : 0);
        const int worst = static_cast<int>(rate * static_cast<double>(family.size()) + m_run.random.uniform());
        std::vector<Clone> clones;
        for (std::size_t index = std::max(1, std::min<int>(finite, family.size() - worst)); index < family.size();
             ++index) {
            const int source = family[m_run.random.below(std::max(finite / tune("TOP", 8), 1))];
            clones.push_back({static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(family[index])});
        }
        m_chains.clone(clones);
        for (const Clone& clone : clones)
            m_chains.control(clone.to).stepSize *= static_cast<float>(
                std::exp(tune("JITTER", 30) * 0.01 * drawNormal(m_run.random) + tune("DRIFT", 0) * 0.01));
    }

    void restartFamily(const std::vector<int>& family, int member)
    {
        for (const int chain : family) {
            if (m_run.best.standing(member).energy < worstEnergy)
                m_chains.startFrom(chain, m_run.best.weights(member));
            else
                m_chains.startAtRandom(chain);
            m_chains.control(chain).stepSize /= 2;
        }
    }

    RunContext& m_run;
    MoveSettings m_moves;
    Chains m_chains;
    double m_passRounds;
    CoolingPass m_pass;
    bool m_quenches;
    std::unique_ptr<Method> m_quench;
    double m_quenchReserve = 0; // Rounds' worth of time that the last pass leaves for the quench.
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
