#include "core/model/intervals.h"

#include "core/data/transform.h"
#include "core/expr/parser.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

/// From 1: the score that a fresh row stays within with at least this probability.
std::size_t conformalRank(std::size_t scores, double probability)
{
    return static_cast<std::size_t>(std::max(std::ceil(probability * static_cast<double>(scores + 1) - 1e-9), 1.0));
}

double scoreAt(const Model& model, std::size_t target, double probability)
{
    if (const std::string obstacle = intervalObstacle(model, probability); !obstacle.empty())
        throw InputError(obstacle);
    const std::vector<float>& scores = model.calibration->scores[target];
    return scores[conformalRank(scores.size(), probability) - 1];
}

} // namespace

std::string intervalObstacle(const Model& model, double probability)
{
    if (std::isnan(probability) || probability <= 0 || probability >= 1)
        return fmt::format("The interval's probability is {}; it must lie between 0 and 1, such as 0.9.", probability);
    if (!model.calibration)
        return "This model has no intervals, since it had no validation rows. For those, train afresh by annealing, "
               "with float weights and with --regularise left to Lehr.";
    const std::size_t count = model.calibration->scores.front().size();
    if (conformalRank(count, probability) > count)
        return fmt::format("The model's validation rows support a probability of at most {:g}, not {}.",
                           std::floor(1000.0 * static_cast<double>(count) / static_cast<double>(count + 1)) / 1000,
                           probability);
    return {};
}

std::vector<OutputRule> intervalEnds(const Model& model, double probability)
{
    const int width = model.encoding.outputWidth();
    std::vector<OutputRule> ends;
    for (int index = 0; const Transform& target : transformsOf(model.encoding.targets)) {
        const Feature& feature = target.feature();
        const int first = target.firstNeuron();
        const int last = first + feature.width() - 1;
        for (const double side : {-1, 1}) {
            Graph graph;
            const NameScope names{
                {"variance", feature.period > 0 ? graph.add(graph.variable(2), graph.variable(3)) : graph.variable(2)},
                {"noise", graph.variable(4)},
                {"score", graph.constant(side * scoreAt(model, index, probability))}};
            const Graph::Node reach = parseInto(graph, "score*sqrt(exp(2*noise) + max(variance, 0))", names);
            const Graph::Node end =
                feature.period > 0
                    ? graph.add(graph.splice(target.inverse(), std::array{graph.variable(0), graph.variable(1)}),
                                graph.multiply(reach, graph.constant(feature.scale)))
                    : graph.splice(target.inverse(), std::array{graph.add(graph.variable(0), reach)});
            ends.push_back({feature.name + (side < 0 ? ":low" : ":high"),
                            graph.tape(end),
                            {first, last, width + first, width + last, 2 * width + index}});
        }
        ++index;
    }
    return ends;
}

double leastProbabilityInSet(const Model& model, double probability)
{
    return 1 - scoreAt(model, 0, probability);
}

NetworkGroup noiseNetwork(const Calibration& calibration)
{
    static const Expression tanh = Expression::parse("tanh(x)");
    return {{.inputCount = static_cast<int>(calibration.noiseInputs.size()),
             .layers = {{calibration.noiseWidth, tanh}, {static_cast<int>(calibration.scores.size())}}},
            {{calibration.noiseWeights}}};
}

} // namespace lehr
