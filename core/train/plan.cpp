#include "core/train/plan.h"

#include "core/expr/analysis.h"
#include "core/model/names.h"
#include "core/train/anneal/annealing.h"
#include "core/train/anneal/decay_search.h"
#include "core/train/backprop/backpropagation.h"
#include "core/train/classic.h"
#include "core/train/evolve/evolution.h"
#include "core/train/pretraining.h"
#include "core/train/quench.h"
#include "core/train/race/race.h"

#include <fmt/format.h>

namespace lehr {
namespace {

Loss chooseLoss(const Dataset& dataset, const Topology& topology, const TrainingOptions& options)
{
    const Loss loss = lossOf(options, topology);
    if ((loss == Loss::CrossEntropy || loss == Loss::ErrorRate) && dataset.encoding.task != Task::Classification) {
        throw InputError(fmt::format("The loss {} needs classes, and the target is a number. "
                                     "Choose mse, mae, huber or max, or make the task classification.",
                                     nameOf(loss)));
    }
    if (loss == Loss::CrossEntropy && !topology.softmax)
        throw InputError("The loss cross-entropy needs the softmax. Remove the output activation, or choose mse.");
    return loss;
}

/// The first activation that gradients cannot pass, if there is one.
const Expression* flatActivation(const Topology& topology)
{
    const auto layer =
        std::ranges::find_if(topology.layers, [](const Layer& each) { return !analyse(each.activation).hasSlope; });
    return layer == topology.layers.end() ? nullptr : &layer->activation;
}

void requireSlope(const Topology& topology, std::string_view what)
{
    if (const Expression* flat = flatActivation(topology)) {
        throw InputError(fmt::format("The activation {} has no slope for {} to follow. Annealing can train it, with "
                                     "blind moves.",
                                     flat->text(), what));
    }
}

Problem guidedProblem(Problem problem, const TrainingOptions& options)
{
    if (problem.loss == Loss::ErrorRate)
        problem.loss = problem.topology.softmax ? Loss::CrossEntropy : Loss::Mse;
    // Small batches generalise better and give more steps; a close fit needs steadier ones.
    problem.batchRows = options.weightDecay == 0 || problem.table->rowCount > 20'000 ? 128 : 32;
    problem.mayQuench = mayQuench(problem, options);
    return problem;
}

void planGuidedMoves(Plan& plan, const Problem& any, const TrainingOptions& options, double budgetEnd)
{
    requireSlope(any.topology, "guided moves");
    const Problem problem = guidedProblem(any, options);
    const std::size_t rows = problem.table->rowCount;
    if (!options.weightDecay && problem.affordableChains() < searchedDecayCount) {
        plan.warnings.push_back(
            {"no-decay",
             fmt::format("With {} weights, too few networks fit in memory to choose a weight decay, "
                         "so the run has none.",
                         problem.topology.weightCount()),
             {},
             Remedy{"To use a typical one", "regularise", "0.1"}});
    } else if (!options.weightDecay && rows >= 2 * foldCount) {
        plan.stages.push_back({problem, makeDecaySearch, 0.6 * budgetEnd});
        if (problem.mayQuench && problem.loss != Loss::Max && !problem.topology.softmax)
            plan.stages.push_back(
                {problem, [](RunContext& run) { return makeQuenchTrial(run, HUGE_VAL); }, 0.68 * budgetEnd});
    }
    plan.stages.push_back({problem, makeAnnealing, budgetEnd});
}

void planAnnealing(Plan& plan, Problem problem, const TrainingOptions& options)
{
    const Expression* const flat = flatActivation(problem.topology);
    const bool hasIntegers = options.weights != WeightFormat::Float;
    const bool needsBlindMoves = flat != nullptr || hasIntegers || problem.loss == Loss::ErrorRate;
    if (options.moves == Moves::Guided || (options.moves == Moves::Automatic && !needsBlindMoves)) {
        if (hasIntegers || problem.loss == Loss::ErrorRate)
            throw InputError("Guided moves need a gradient, which integer weights and the error rate lack. Leave the "
                             "moves on auto.");
        planGuidedMoves(plan, problem, options, 1);
        plan.method = problem.loss == Loss::Max && plan.stages.back().problem.mayQuench
                          ? "Guided moves (Adam steps with noise), then Levenberg-Marquardt steps that weight the "
                            "worst rows most."
                          : "Guided moves: Adam steps with noise, which shrink as the temperature falls.";
        return;
    }

    const bool startsGuided = options.moves == Moves::Automatic && flat == nullptr;
    if (startsGuided) {
        planGuidedMoves(plan, problem, options, options.weights == WeightFormat::Int8 ? 0.94 : 0.5);
        plan.method = hasIntegers ? "Guided moves (Adam steps) on floats, then blind moves (random changes), since "
                                    "integer weights have no gradient."
                                  : "Guided moves (Adam steps) on a smooth loss, then blind moves (random changes), "
                                    "since the error rate has no gradient.";
    } else {
        plan.method = flat == nullptr
                          ? "Blind moves (random changes to the weights), as chosen."
                          : fmt::format("Blind moves (random changes to the weights), since {} has no slope to follow.",
                                        flat->text());
        if (problem.topology.hasInputScales)
            plan.warnings.push_back({"fixed-scales", "Blind moves do not train the input scales."});
        if (problem.topology.constants().size() > 0)
            plan.warnings.push_back(
                {"fixed-constants",
                 "Blind moves do not train the activation's constants, so they keep their starting values."});
    }
    problem.moves = MoveKind::Blind;
    problem.largestInteger = largestInteger(options.weights);
    plan.stages.push_back({.problem = problem, .makeMethod = makeAnnealing, .trainsOn = startsGuided});
}

void planClassic(Plan& plan, Problem problem, const TrainingOptions& options)
{
    if (options.average > 1)
        throw InputError("The classic trainer keeps one network, so there are none to average. Choose anneal.");
    if (options.weightDecay > 0)
        plan.warnings.push_back(
            {"no-decay", "The classic trainer has no weight decay; its weight range bounds the weights."});
    if (problem.topology.constants().size() > 0)
        plan.warnings.push_back(
            {"bounded-constants", "The classic trainer keeps the activation's constants within its weight range."});
    problem.moves = MoveKind::Classic;
    plan.method = "Classic annealing: each round tries random variations of the best network.";
    plan.stages.push_back({problem, makeClassic});
}

void planLeastSquares(Plan& plan, Problem problem, const TrainingOptions& options)
{
    requireSlope(problem.topology, "the lm trainer");
    if (problem.topology.constants().size() > 0)
        throw InputError("The lm trainer cannot learn an activation's constants. Choose anneal or adam, or write "
                         "numbers in their place.");
    requireLeastSquares(problem);
    if (!options.weightDecay)
        plan.warnings.push_back({"no-decay", "The lm trainer does not choose a weight decay, and ran without one."});
    plan.method = "Levenberg-Marquardt.";
    problem.kernels = Kernels::General;
    problem.mayQuench = true;
    const auto isProcessor = [](const DeviceInfo& device) {
        return device.kind == DeviceKind::Cpu || device.kind == DeviceKind::Host;
    };
    plan.stages.push_back({.problem = problem,
                           .makeMethod = makeLeastSquares,
                           .usesDevices = !std::ranges::all_of(selectDevices(options.devices).devices, isProcessor)});
}

} // namespace

Plan makePlan(const Dataset& dataset, const NetworkDesign& design, const TrainingOptions& options, const Model* start,
              std::optional<Kernels> kernels)
{
    const Topology topology = makeTopology(design, dataset);
    // Scoring must stay a small part of a round, which is shorter for a large network.
    const std::size_t largestSample = std::clamp<std::size_t>(60'000'000 / topology.weightCount(), 512, 8192);
    Plan plan{.loss = chooseLoss(dataset, topology, options)};
    Problem problem{.topology = topology,
                    .loss = plan.loss,
                    .table = isBackpropagation(options.trainer) ? nullptr
                                                                : std::make_shared<const RowTable>(dataset.training),
                    .scoredRows = std::min(dataset.training.rowCount(), largestSample),
                    .validatingFolds = dataset.validatingFolds()};
    problem.expectedSeconds = options.seconds.value_or(options.stopError ? HUGE_VAL : defaultSeconds);
    // With a number of rounds a run can be repeated, so the clock must not decide between the programs.
    problem.kernels = kernels.value_or(options.rounds ? Kernels::Specialised : Kernels::Soonest);
    for (const Layer& layer : topology.layers) {
        const std::string warning = analyse(layer.activation).domainWarning;
        if (!warning.empty())
            addWarnings(plan.warnings, {{"activation-domain", warning}});
    }
    if (isAutomatic(design, options) && (start ? start->isRaced() : dataset.training.rowCount() >= fewestRacedRows)) {
        plan.race = makeRace(dataset, design, guidedProblem(problem, options), start);
    }
    if (plan.race) {
        plan.method = "Guided moves (Adam steps with noise) on several network designs, compared by cross-validation.";
        return plan;
    }
    if (options.trainer == Trainer::Anneal && options.population > problem.affordableChains()) {
        throw InputError(fmt::format("The population is {}; with {} weights in each network, at most {} fit in memory.",
                                     *options.population, topology.weightCount(), problem.affordableChains()));
    }

    if (options.trainer == Trainer::Anneal && options.average > problem.affordableChains()) {
        throw InputError(
            fmt::format("There are {} networks to average; with {} weights each, at most {} fit in memory.",
                        *options.average, topology.weightCount(), problem.affordableChains()));
    }
    if (options.trainer != Trainer::Anneal && options.weights != WeightFormat::Float)
        throw InputError(fmt::format("The {} trainer has only float weights. Choose anneal.", nameOf(options.trainer)));

    switch (options.trainer) {
    case Trainer::Anneal:
        planAnnealing(plan, problem, options);
        break;
    case Trainer::Classic:
        planClassic(plan, problem, options);
        break;
    case Trainer::LevenbergMarquardt:
        planLeastSquares(plan, problem, options);
        break;
    case Trainer::Adam:
    case Trainer::Sgd:
        requireSlope(topology, "backpropagation");
        planBackpropagation(plan, dataset.training, topology, options);
        break;
    case Trainer::Evolve:
        planEvolution(plan, problem, options);
        break;
    }
    const bool isGuided = options.trainer == Trainer::Anneal && plan.stages.back().problem.moves == MoveKind::Guided;
    if ((!topology.stage.isEmpty() || !topology.directions.empty()) && !isGuided) {
        throw InputError(fmt::format(
            "Only annealing with guided moves and float weights can {}, or choose that.",
            !topology.directions.empty()       ? "keep to an increasing or decreasing input. Drop that demand"
            : !topology.stage.curves.empty()   ? "learn curves. Turn the curves off"
            : dataset.encoding.bound.width > 0 ? "learn from bound categories. Turn the binding off"
                                               : "ignore a column that a derived input uses. Make it an input"));
    }
    if (options.initialisation == Initialisation::Rbm && options.trainer != Trainer::Classic && !start)
        planPretraining(plan, dataset, options);
    return plan;
}

} // namespace lehr
