#include "core/train/quench.h"

#include "core/compute/host/least_squares.h"

#include <lehr/error.h>

#include <fmt/core.h>

namespace lehr {
namespace {

constexpr double leastSquaresBytes = 2e9;

bool isLeastSquares(const Problem& problem)
{
    return (problem.loss == Loss::Mse || problem.loss == Loss::Max) && !problem.topology.softmax;
}

double iterationCostPerCore(const Problem& problem)
{
    return LeastSquares::iterationCost(problem, WorkerThreads::coreCount());
}

class Quench final : public Method {
public:
    Quench(RunContext& run, double iterations)
        : m_run(run)
        , m_iterationsLeft(iterations)
    {
        for (int member = 0; member < run.best.count(); ++member)
            m_unfinished.emplace_back(member, nullptr);
    }

    void advance(HistoryPoint& point) override
    {
        m_turn %= m_unfinished.size();
        auto& [member, solver] = m_unfinished[m_turn];
        const double decay = m_run.decayPerRow(m_run.weightDecay);
        if (!solver) {
            solver = std::make_unique<LeastSquares>(m_run.problem, m_run.best.weights(member).values, decay,
                                                    WorkerThreads::coreCount());
        }
        const std::uint64_t evaluations = solver->evaluations();
        const bool hasMoved = solver->iterate(m_run.stop);
        m_run.pool.creditHost(solver->evaluations() - evaluations);
        m_run.budget.countRounds(1);
        --m_iterationsLeft;

        const double energy = solver->energy();
        const Standing standing{energy + (m_run.problem.loss == Loss::Max ? 0 : decay * solver->squaredWeights()),
                                energy};
        if (standing.rank < m_run.best.standing(member).rank)
            m_run.best.replace(member, {solver->weights()}, standing);
        point.phase = Phase::Quenching;
        point.spreadLow = point.spreadHigh = notMeasured;
        if (hasMoved)
            ++m_turn;
        else
            m_unfinished.erase(m_unfinished.begin() + static_cast<std::ptrdiff_t>(m_turn));
    }

    [[nodiscard]] bool isFinished() const override { return m_unfinished.empty() || m_iterationsLeft < 1; }
    [[nodiscard]] int population() const override { return m_run.best.count(); }
    [[nodiscard]] bool hasDiverged() const override
    {
        return m_unfinished.empty() && m_run.best.energy() == worstEnergy;
    }

private:
    RunContext& m_run;
    double m_iterationsLeft;
    std::vector<std::pair<int, std::unique_ptr<LeastSquares>>> m_unfinished; // The members take turns.
    std::size_t m_turn = 0;
};

} // namespace

void requireLeastSquares(const Problem& problem)
{
    if (!isLeastSquares(problem)) {
        throw InputError("The lm trainer minimises only the losses mse and max, without a softmax. "
                         "The anneal trainer can train this network.");
    }
    if (const double bytes = LeastSquares::bytesNeeded(problem.topology, WorkerThreads::coreCount());
        bytes > leastSquaresBytes) {
        throw InputError(
            fmt::format("The lm trainer would need {:.1f} GB of memory for {} weights, and may use {:.0f} GB. "
                        "Choose the anneal trainer, or a smaller network.",
                        bytes / 1e9, problem.topology.weightCount(), leastSquaresBytes / 1e9));
    }
}

bool isQuenchWorthwhile(const RunContext& run)
{
    // It would undo the choice that cross-validation made with the chains' own, gentler moves. One factorisation
    // cannot be interrupted, so the size is held to what keeps Stop prompt.
    return ((run.options.weightDecay && !run.options.stepsPerRound) || run.problem.loss == Loss::Max)
           && run.problem.moves == MoveKind::Guided && isLeastSquares(run.problem)
           && run.problem.topology.weightCount() <= 1600 && iterationCostPerCore(run.problem) < 1e10;
}

std::unique_ptr<Method> makeQuench(RunContext& run, double multiplyAdds)
{
    const double iterations = multiplyAdds / iterationCostPerCore(run.problem);
    return iterations < 5 * run.best.count() ? nullptr : std::make_unique<Quench>(run, iterations);
}

} // namespace lehr
