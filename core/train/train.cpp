#include "core/train/train.h"

#include "core/compute/scoring.h"
#include "core/settings/setting_checks.h"
#include "core/train/calibrate.h"
#include "core/train/error_goal.h"
#include "core/train/free_run_annealing.h"
#include "core/train/history.h"
#include "core/train/plan.h"
#include "core/train/race/race.h"
#include "core/train/steering.h"

#include <ctime>
#include <fmt/format.h>
#include <future>

namespace lehr {
namespace {

Model startingModel(const Dataset& dataset, const Topology& topology, const TrainingOptions& options,
                    const Model* trained)
{
    if (trained && trained->isRaced())
        return {trained->encoding, trained->groups};
    const StartingWeights startingWeights(topology, options);
    RandomSequence random(~options.seed);
    NetworkGroup group{topology};
    for (int member = 0; member < options.average.value_or(1); ++member) {
        const NetworkGroup* const earlier = trained ? &trained->lead() : nullptr;
        group.members.push_back(
            {earlier ? startingWeights.widen(earlier->topology,
                                             earlier->members[member % earlier->members.size()].values, random)
                     : startingWeights.draw(random)});
    }
    return {dataset.encoding, {group}};
}

/// The one loop that every trainer runs in: limits, steering, history and progress.
class TrainingLoop {
public:
    TrainingLoop(const Dataset& dataset, const NetworkDesign& design, const TrainingOptions& options,
                 const TrainingHooks& hooks)
        : m_hooks(hooks)
        , m_plan(hooks.minimisesFreeRun ? planFreeRunAnnealing(dataset, *hooks.start)
                                        : makePlan(dataset, design, options, hooks.start.get(), hooks.kernels))
        , m_best(startingModel(dataset, makeTopology(design, dataset), options, hooks.start.get()))
        , m_pool(selectDevices(options.devices), options.rounds.has_value(),
                 hooks.engineFactory ? *hooks.engineFactory : makeEngine)
        , m_budget(options)
        , m_goal(dataset, m_plan.loss, options.stopError)
        , m_context{options,
                    m_problem,
                    m_pool,
                    m_budget,
                    m_best,
                    StartingWeights(m_best.model()->lead().topology, options),
                    hooks.stop,
                    RandomSequence(options.seed),
                    options.weightDecay.value_or(0),
                    hooks.start != nullptr}
    {
    }

    /// Gives the networks on which the model can be calibrated.
    std::vector<NetworkGroup> run(Run& result)
    {
        std::optional<Outcome> outcome;
        for (std::size_t index = 0; !outcome; ++index) {
            const std::optional<Stage> stage = m_plan.race                    ? m_plan.race->nextStage(m_context)
                                               : index < m_plan.stages.size() ? std::optional(m_plan.stages[index])
                                                                              : std::nullopt;
            if (!stage)
                break;
            outcome = runStage(*stage, index == 0);
        }
        const RaceResult race = m_plan.race ? m_plan.race->conclude(m_context) : RaceResult();
        if (m_plan.race && !outcome && m_best.energy() == worstEnergy)
            outcome = Outcome::Diverged;
        m_best.useFormat(m_context.options.weights);
        report();

        result.model = *m_best.model();
        result.history = m_history.points();
        result.summary = {.outcome = outcome.value_or(Outcome::Finished),
                          .seconds = m_point.seconds,
                          .buildSeconds = m_buildSeconds,
                          .evaluations = m_pool.evaluations(),
                          .rounds = m_budget.rounds(),
                          .population = m_population,
                          .loss = m_plan.loss,
                          .weightDecay = m_context.weightDecay,
                          .method = m_plan.method,
                          .devices = m_pool.shares(),
                          .warnings = m_plan.warnings,
                          .recipe = race.sentence,
                          .candidates = race.recipes,
                          .validation = race.validation};
        result.outOfFold = race.outOfFold;
        std::ranges::copy(m_pool.warnings(), std::back_inserter(result.summary.warnings));
        // After blind moves the model is no longer like the networks that validated.
        const bool staysLikeThem =
            m_problem.moves == MoveKind::Guided && m_context.options.weights == WeightFormat::Float;
        return staysLikeThem ? std::move(m_context.validators) : std::vector<NetworkGroup>();
    }

private:
    /// Nothing if the run goes on to the next stage.
    std::optional<Outcome> runStage(const Stage& stage, bool isFirst)
    {
        const Stopwatch wait;
        const bool needsKernels =
            stage.usesDevices && (isFirst || stage.isAnotherProblem || stage.problem.moves != m_problem.moves);
        m_problem = stage.problem;
        if (stage.isAnotherProblem)
            m_context.startingWeights = StartingWeights(m_problem.topology, m_context.options);
        m_context.trainsOn |= stage.trainsOn;
        if (m_problem.largestInteger > 0)
            m_best.useFormat(m_context.options.weights);
        if (needsKernels)
            m_pool.prepare(m_problem, m_hooks.stop, [this] { reportNowAndThen(); });
        m_budget.setStageEnd(stage.budgetEnd);
        if (isFirst) // A method may plan by the clock.
            m_budget.startClock();
        std::unique_ptr<Method> method = m_hooks.stop.stop_requested() ? nullptr : stage.makeMethod(m_context);
        if (isFirst) {
            m_buildSeconds = wait.seconds();
            m_budget.startClock();
        }

        m_best.forgetRanks();
        m_point.validationEnergy = notMeasured;

        if (!method)
            return Outcome::Stopped;
        const std::optional<Outcome> outcome = runRounds(stage, method);
        method->conclude(m_point);
        if (!m_history.points().empty() && m_best.energy() < m_point.energy)
            record();
        return outcome;
    }

    std::optional<Outcome> runRounds(const Stage& stage, std::unique_ptr<Method>& method)
    {
        while (!m_hooks.stop.stop_requested()) {
            m_population = method->population();
            method->advance(m_point);
            record();
            const bool hasFinalFormat = m_problem.largestInteger == largestInteger(m_context.options.weights);
            if (hasFinalFormat && m_goal.isReached(m_best))
                return Outcome::Reached;
            if (method->hasDiverged() || (m_budget.isSpent() && m_best.energy() == worstEnergy))
                return Outcome::Diverged;
            if (m_budget.isSpent())
                return Outcome::Finished;
            if (method->isFinished() || m_budget.isStageSpent())
                return std::nullopt;
            if (method->isOutgrown())
                method = stage.makeMethod(m_context);
            steer(*method);
        }
        return Outcome::Stopped;
    }

    void record()
    {
        m_point.seconds = m_budget.seconds();
        m_point.round = m_budget.rounds();
        m_point.energy = m_best.energy() < worstEnergy ? m_best.energy() : notMeasured;
        m_history.add(m_point);
        reportNowAndThen();
    }

    void steer(Method& method)
    {
        if (m_hooks.steering == nullptr)
            return;
        const Stopwatch pause;
        const Steering::Requests requests = m_hooks.steering->take(m_hooks.stop);
        m_budget.excludePause(pause.seconds());
        for (const auto& [id, isEnabled] : requests.devices)
            m_pool.setEnabled(id, isEnabled);
        if (requests.reheat)
            method.reheat();
        if (requests.temperature > 0)
            method.setTemperature(*requests.temperature);
    }

    void reportNowAndThen()
    {
        if (m_sinceReport.seconds() >= 0.004)
            report();
    }

    void report()
    {
        m_sinceReport.restart();
        if (!m_hooks.onProgress)
            return;
        m_hooks.onProgress({.point = m_point,
                            .fraction = m_budget.rounds() == 0 ? 0 : std::min(m_budget.fractionUsed(), 1.0),
                            .best = m_best.model(),
                            .population = m_population,
                            .method = m_plan.method,
                            .devices = m_pool.shares(),
                            .weightDecay = m_context.weightDecay});
    }

    const TrainingHooks& m_hooks;
    Plan m_plan;

    BestNetworks m_best;
    DevicePool m_pool;
    Budget m_budget;
    ErrorGoal m_goal;
    Problem m_problem;
    RunContext m_context;

    HistoryPoint m_point;
    History m_history;
    Stopwatch m_sinceReport;
    double m_buildSeconds = 0;
    int m_population = 0;
};

} // namespace

Run trainModel(const Dataset& dataset, const NetworkDesign& design, const TrainingOptions& options,
               const TrainingHooks& hooks)
{
    validate(options);
    Run run{.design = design, .options = options};
    TrainingLoop loop(dataset, design, options, hooks);
    // What does not depend on the network is found meanwhile for a large table, so that Stop is answered sooner.
    const bool isLarge = dataset.training.rowCount() > 100'000 && !hooks.skipsScores;
    auto background = std::async(isLarge ? std::launch::async : std::launch::deferred, [&] {
        return std::tuple(scoreBaselines(dataset), rowsOf(dataset), describeDomain(dataset));
    });
    std::vector<NetworkGroup> validators = loop.run(run);

    run.endedAt = static_cast<double>(std::time(nullptr));
    run.tableName = dataset.table->name;
    TrainingSummary& summary = run.summary;
    if (!hooks.skipsScores) {
        calibrate(run, dataset, std::move(validators));
        summary.scores = score(run.model, dataset);
        std::tie(summary.baselines, run.rows, run.model.domain) = background.get();
    }
    if (summary.outcome == Outcome::Finished && summary.rounds == 0) {
        summary.outcome = Outcome::Stopped;
        summary.warnings.push_back(
            {"no-rounds", fmt::format("The time ran out before the first {} had ended. Allow more time.",
                                      isBackpropagation(options.trainer) ? "epoch" : "round")});
    } else if (summary.outcome == Outcome::Diverged) {
        summary.warnings.push_back(
            {"diverged", "The energy stopped being finite: the activation overflows or is undefined where the "
                         "network uses it, or the steps are too large. The best finite network was kept."});
    }
    return run;
}

} // namespace lehr
