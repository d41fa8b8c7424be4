#include "core/train/quench.h"

#include "core/compute/quench/quencher.h"

#include <fmt/format.h>
#include <lehr/error.h>

#include <deque>

namespace lehr {
namespace {

constexpr double fewestFactoredRounds = 10;
constexpr double rivalShare = 0.4;
constexpr double trialDecayShare = 1e-4; // Of the decay that was chosen for the chains.

QuenchCosts quenchCosts(RunContext& run)
{
    QuenchCosts costs;
    run.pool.quench(run.problem, [&](QuenchEngine& engine) {
        costs = engine.costs();
        return 0;
    });
    return costs;
}

/// The full matrix fits far more closely once it has had enough iterations. One of those cannot be interrupted, so it
/// is also held to what keeps Stop prompt.
bool paysForFullMatrix(const Problem& problem, const QuenchCosts& costs, double work)
{
    const double fewestIterations = std::max(12.0, static_cast<double>(problem.topology.weightCount()) / 100);
    return fewestIterations * costs.iteration <= work && costs.iteration < 8e9;
}

bool paysForFactoredSteps(const Problem& problem, const QuenchCosts& costs, double work)
{
    const double round = factoredStepsPerRound * costs.step;
    return problem.loss != Loss::Max && fewestFactoredRounds * round <= work && round < 8e9;
}

/// One network's quench.
struct QuenchJob {
    int member = 0;
    std::vector<float> start; // If empty, the member's best network when the job begins.
    double work = HUGE_VAL;
    double budgetEnd = 1;
    bool isFull = true;
    bool endsWhenSlow = true;
    int fold = noFold;
    std::optional<double> decay = {}; // In place of the run's.
};

class Quench : public Method {
public:
    Quench(RunContext& run, std::deque<QuenchJob> jobs)
        : m_run(run)
        , m_jobs(std::move(jobs))
    {
    }

    void advance(HistoryPoint& point) override
    {
        point.phase = Phase::Quenching;
        point.spreadLow = point.spreadHigh = notMeasured;
        if (m_jobs.empty())
            return;
        if (!m_quencher)
            begin(m_jobs.front());

        const QuenchJob& job = m_jobs.front();
        bool goesOn = false;
        const bool hasRun = m_run.pool.quench(m_run.problem, [&](QuenchEngine& engine) {
            m_work += m_quencher->roundCost(engine.costs());
            goesOn = m_quencher->advance(engine, m_progress, m_run.stop);
            return m_quencher->evaluations;
        });
        m_run.budget.countRounds(1);
        if (!hasRun)
            return m_jobs.clear(); // They were sized for the device that is gone.

        const double energy = m_quencher->present.score.energy;
        const double decay = m_run.problem.loss == Loss::Max ? 0 : m_run.decayPerRow(m_run.weightDecay);
        const Standing standing{energy + decay * m_quencher->squaredWeights, energy};
        offer(job, m_quencher->present, standing);
        m_ranks.push_back(standing.rank);
        m_progress = std::max(m_work / job.work, (m_run.budget.fractionUsed() - m_budgetStart)
                                                     / std::max(job.budgetEnd - m_budgetStart, 1e-9));
        if (!goesOn || m_progress >= 1 || (job.endsWhenSlow && isTooSlow(job))) {
            m_jobs.pop_front();
            m_quencher.reset();
        }
    }

    [[nodiscard]] bool isFinished() const override { return m_jobs.empty(); }
    [[nodiscard]] int population() const override { return m_run.best.count(); }
    [[nodiscard]] bool hasDiverged() const override { return m_jobs.empty() && m_run.best.energy() == worstEnergy; }

protected:
    virtual void offer(const QuenchJob& job, const QuenchTrial& network, const Standing& standing)
    {
        if (standing.rank < m_run.best.standing(job.member).rank)
            m_run.best.replace(job.member, {network.weights}, standing);
    }

    RunContext& m_run;

private:
    void begin(const QuenchJob& job)
    {
        QuenchTask task{m_run.problem, job.start.empty() ? m_run.best.weights(job.member).values : job.start,
                        job.decay.value_or(m_run.weightDecay), job.fold};
        m_quencher = job.isFull ? makeFullQuencher(std::move(task)) : makeFactoredQuencher(std::move(task));
        m_budgetStart = m_run.budget.fractionUsed();
        m_work = m_progress = 0;
        m_ranks.clear();
    }

    /// A quench between two passes takes its time from the chains, and so must be on course to cut the energy to a
    /// third.
    [[nodiscard]] bool isTooSlow(const QuenchJob& job) const
    {
        constexpr std::size_t window = 30;
        const bool isBehind =
            m_ranks.size() >= 4 && m_ranks.back() * std::pow(3, std::max(m_work / job.work, 0.1)) > m_ranks.front();
        return (isBehind && job.work < HUGE_VAL && job.fold == noFold)
               || (m_ranks.size() > window && m_ranks.back() > 0.998 * m_ranks[m_ranks.size() - 1 - window]);
    }

    std::deque<QuenchJob> m_jobs;
    std::unique_ptr<Quencher> m_quencher;
    double m_budgetStart = 0;
    double m_work = 0;
    double m_progress = 0;
    std::vector<double> m_ranks;
};

/// Its network has not seen the fold, so it never becomes the run's own.
class QuenchTrialStage final : public Quench {
public:
    QuenchTrialStage(RunContext& run, std::deque<QuenchJob> jobs, double toBeat)
        : Quench(run, std::move(jobs))
        , m_toBeat(toBeat)
    {
    }

    void advance(HistoryPoint& point) override
    {
        Quench::advance(point);
        point.phase = Phase::Validating;
    }

    void conclude(HistoryPoint& /*point*/) override
    {
        if (!m_run.quenchHelps)
            return;
        m_run.weightDecay *= trialDecayShare;
        m_run.validators = {m_validator};
    }

    [[nodiscard]] bool hasDiverged() const override { return false; }

private:
    void offer(const QuenchJob& job, const QuenchTrial& network, const Standing& /*standing*/) override
    {
        // The fewer the rows, the larger a gain that is only luck.
        const auto rows = static_cast<double>(m_run.problem.table->foldSize(job.fold, m_run.problem.scoredRows));
        m_run.quenchHelps = network.score.foldEnergy < std::exp(-5 / std::sqrt(rows)) * m_toBeat;
        m_validator = {m_run.problem.topology, {{network.weights}}, {{job.fold}}};
    }

    double m_toBeat; // An energy on the network's fold.
    NetworkGroup m_validator;
};

} // namespace

void requireLeastSquares(const Problem& problem)
{
    if (!isLeastSquares(problem)) {
        throw InputError("The lm trainer minimises only the losses mse and max, without a softmax. "
                         "The anneal trainer can train this network.");
    }
    if (const double bytes = hostMatrixBytes(problem.topology); bytes > mostMatrixBytes) {
        throw InputError(
            fmt::format("The lm trainer would need {:.1f} GB of memory for {} weights, and may use {:.0f} GB. "
                        "Choose the anneal trainer, or a smaller network.",
                        bytes / 1e9, problem.topology.weightCount(), mostMatrixBytes / 1e9));
    }
}

bool mayQuench(const Problem& problem, const TrainingOptions& options)
{
    return problem.moves == MoveKind::Guided && problem.topology.stage.isEmpty()
           && problem.topology.constants().size() == 0 && problem.topology.directions.empty()
           && (problem.loss == Loss::Max ? isLeastSquares(problem) : !options.stepsPerRound);
}

bool isQuenchWorthwhile(RunContext& run, double work)
{
    // The decay was chosen for the chains' gentler moves, so a closer fit has to prove itself on a fold.
    if (!run.problem.mayQuench || (!run.options.weightDecay && !run.quenchHelps && run.problem.loss != Loss::Max))
        return false;
    const QuenchCosts costs = quenchCosts(run);
    work /= run.best.count();
    return paysForFullMatrix(run.problem, costs, work) || paysForFactoredSteps(run.problem, costs, work);
}

std::unique_ptr<Method> makeQuench(RunContext& run, QuenchPlan plan)
{
    const QuenchCosts costs = quenchCosts(run);
    const double work = plan.work / run.best.count();
    const bool isFull = paysForFullMatrix(run.problem, costs, work);
    const double budgetShare = (plan.budgetEnd - run.budget.fractionUsed()) / run.best.count();
    double budgetEnd = run.budget.fractionUsed();
    std::deque<QuenchJob> jobs;
    const auto addJob = [&](int member, std::vector<float> start, double share) {
        budgetEnd += share * budgetShare;
        jobs.push_back({member, std::move(start), plan.fillsBudget ? HUGE_VAL : share * work, budgetEnd, isFull,
                        isFull && run.problem.loss != Loss::Max});
    };
    for (int member = 0; member < run.best.count(); ++member) {
        // A rival needs many iterations to catch up. Factored steps start hot, and so find their own valley.
        const bool hasRival = member < std::ssize(plan.rivals) && paysForFullMatrix(run.problem, costs, work / 10);
        if (hasRival)
            addJob(member, std::move(plan.rivals[member]), rivalShare);
        addJob(member, {}, hasRival ? 1 - rivalShare : 1);
    }
    return std::make_unique<Quench>(run, std::move(jobs));
}

std::unique_ptr<Method> makeLeastSquares(RunContext& run)
{
    std::deque<QuenchJob> jobs;
    for (int member = 0; member < run.best.count(); ++member)
        jobs.push_back({.member = member, .budgetEnd = (member + 1.0) / run.best.count(), .endsWhenSlow = false});
    return std::make_unique<Quench>(run, std::move(jobs));
}

std::unique_ptr<Method> makeQuenchTrial(RunContext& run, double rivalEnergy)
{
    const QuenchCosts costs = quenchCosts(run);
    const double work = std::min(run.budget.roundsLeft(), 100.0) * run.searchRoundCost;
    const bool isFull = paysForFullMatrix(run.problem, costs, work);
    std::deque<QuenchJob> jobs;
    double annealed = HUGE_VAL;
    run.pool.quench(run.problem, [&](QuenchEngine& engine) {
        if (run.validationFold != noFold)
            annealed = engine.measure(run.best.weights(0).values, run.validationFold).foldEnergy;
        return 0;
    });
    const double toBeat = std::min(annealed, rivalEnergy);
    if (toBeat < nearlyNoiseless && (isFull || paysForFactoredSteps(run.problem, costs, work)))
        jobs.push_back({.work = work,
                        .budgetEnd = run.budget.stageEnd(),
                        .isFull = isFull,
                        .endsWhenSlow = isFull,
                        .fold = run.validationFold,
                        .decay = run.weightDecay * trialDecayShare});
    return std::make_unique<QuenchTrialStage>(run, std::move(jobs), toBeat);
}

} // namespace lehr
