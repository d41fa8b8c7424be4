#include "core/model/design.h"

#include "core/data/directions.h"
#include "core/expr/analysis.h"
#include "core/model/monotonic.h"
#include "core/model/plan_input_stage.h"

#include <fmt/format.h>

namespace lehr {
namespace {

void checkHiddenLayers(const std::vector<int>& hidden, std::size_t activationCount)
{
    if (hidden.size() > maximumHiddenLayers) {
        throw InputError(
            fmt::format("There are {} hidden layers; there may be at most {}.", hidden.size(), maximumHiddenLayers));
    }
    for (std::size_t layer = 0; layer < hidden.size(); ++layer) {
        if (hidden[layer] < 1 || hidden[layer] > maximumLayerWidth) {
            throw InputError(fmt::format("Hidden layer {} has {} neurons; it must have from 1 to {}.", layer + 1,
                                         hidden[layer], maximumLayerWidth));
        }
    }
    if (activationCount > 1 && activationCount != hidden.size()) {
        throw InputError(fmt::format("There are {} activations for {} hidden layer{}; give one for all, or one each.",
                                     activationCount, hidden.size(), hidden.size() == 1 ? "" : "s"));
    }
}

} // namespace

bool isAutomatic(const NetworkDesign& design, const TrainingOptions& options)
{
    const bool leavesNetwork = !design.hidden && design.activations.size() <= 1 && design.outputActivation.empty()
                               && !options.average && options.initialisation != Initialisation::Rbm
                               && options.weights == WeightFormat::Float;
    const bool leavesAnnealing = options.trainer == Trainer::Anneal && options.moves != Moves::Blind
                                 && !options.population && !options.cooling && !options.reheats
                                 && !options.stepsPerRound;
    const bool wantsCloseFit =
        options.weightDecay == 0 || options.stopError || options.loss == Loss::Max || options.loss == Loss::ErrorRate;
    try {
        return leavesNetwork && leavesAnnealing && !wantsCloseFit
               && (design.activations.empty() || analyse(Expression::parse(design.activations.front())).hasSlope);
    } catch (const InputError&) {
        return true; // makeTopology() reports it.
    }
}

std::vector<int> suggestHiddenLayers(const Dataset& dataset)
{
    // Weight decay keeps a generous network from overfitting, so only tiny tables get less. Many rows can support
    // more, unless the inputs alone already make every step expensive.
    const std::size_t rows = dataset.training.rowCount();
    if (rows < 100)
        return {16, 16};
    if (rows >= 20'000 && dataset.training.inputWidth >= 6 && dataset.training.inputWidth <= 32)
        return {64, 64};
    return {32, 32};
}

Topology makeTopology(const NetworkDesign& design, const Dataset& dataset)
{
    const std::vector<int> hidden = design.hidden ? *design.hidden : suggestHiddenLayers(dataset);
    checkHiddenLayers(hidden, design.activations.size());

    if (const int knots = design.curveKnots.value_or(0); knots != 0 && (knots < 3 || knots > maximumKnots))
        throw InputError(fmt::format("A curve is to have {} knots; it must have from 3 to {}.", knots, maximumKnots));
    std::vector<Expression> activations;
    activations.reserve(design.activations.size());
    for (const std::string& text : design.activations)
        activations.push_back(Expression::parse(text));
    if (activations.empty())
        activations.push_back(Expression::parse(defaultActivation));

    Topology topology{.inputCount = dataset.training.inputWidth,
                      .hasInputScales = design.inputScales,
                      .stage = planInputStage(dataset, {design.curveKnots.value_or(0)}),
                      .directions = neuronDirections(dataset.encoding)};
    for (std::size_t layer = 0; layer < hidden.size(); ++layer)
        topology.layers.push_back({hidden[layer], activations[activations.size() == 1 ? 0 : layer]});
    const bool hasOutputActivation = !design.outputActivation.empty();
    topology.layers.push_back({dataset.training.outputWidth,
                               hasOutputActivation ? Expression::parse(design.outputActivation) : Expression()});
    if (!topology.layers.back().activation.constants().empty())
        throw InputError("Only the hidden layers' activations can learn constants, and not the output's.");
    topology.softmax = dataset.encoding.task == Task::Classification && !hasOutputActivation;

    if (topology.weightCount() > maximumWeightCount) {
        throw InputError(fmt::format("The network {} has {} weights; it may have at most {}.", topology.shape(),
                                     topology.weightCount(), maximumWeightCount));
    }
    if (!topology.directions.empty() && dataset.encoding.task == Task::Classification && !topology.softmax)
        throw InputError(
            "With classes, an increasing or decreasing input needs the softmax. Remove the output activation.");
    std::ignore = parameterSigns(topology);
    return topology;
}

} // namespace lehr
