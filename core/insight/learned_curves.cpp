#include "core/insight/learned_curves.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace lehr {
namespace {

using Heights = std::vector<double>;

double productOf(const Heights& first, const Heights& second)
{
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

/// Every curve of an input neuron at these places, about its own mean, times the size of the weights that read it.
std::vector<Heights> curvesAt(const Model& model, int input, const std::set<float>& places)
{
    std::vector<Heights> all;
    for (const auto& [topology, members, upbringings] : model.groups) {
        std::size_t first = topology.curveHeights().offset;
        for (int line = topology.directCount(); const Curve& curve : topology.stage.curves) {
            for (const Weights& member : std::span(members).first(curve.input == input ? members.size() : 0)) {
                double size = 0;
                for (int unit = 0; unit < topology.layers.front().width; ++unit)
                    size = std::hypot(size, member.values[topology.weights(0).at(unit, line)]);
                Heights& heights = all.emplace_back();
                for (const float place : places)
                    heights.push_back(size * curve.at(place, &member.values[first]));
                const double mean = std::reduce(heights.begin(), heights.end()) / static_cast<double>(heights.size());
                for (double& height : heights)
                    height -= mean;
            }
            first += curve.rampCount();
            ++line;
        }
    }
    return all;
}

/// Their first principal component, by power iteration. A plain mean would cancel, since a curve's sign is arbitrary.
Heights commonShape(const std::vector<Heights>& curves)
{
    Heights shape = std::ranges::max(curves, {}, [](const Heights& each) { return productOf(each, each); });
    for (int turn = 0; turn < 30; ++turn) {
        Heights next(shape.size());
        const double size = productOf(shape, shape) + 1e-300;
        for (const Heights& curve : curves) {
            const double share = productOf(curve, shape) / size;
            std::ranges::transform(next, curve, next.begin(),
                                   [share](double sum, double height) { return sum + share * height; });
        }
        shape = std::move(next);
    }
    const auto [low, high] = std::ranges::minmax(shape);
    const double bottom = shape.back() < shape.front() ? high : low;
    for (double& height : shape)
        height = high > low ? std::abs(height - bottom) / (high - low) : 0;
    return shape;
}

} // namespace

std::vector<LearnedCurve> learnedCurves(const Model& model)
{
    std::vector<std::set<float>> knots(model.encoding.inputWidth());
    for (const NetworkGroup& group : model.groups) {
        for (const Curve& curve : group.topology.stage.curves)
            knots[curve.input].insert(curve.knots.begin(), curve.knots.end());
    }
    std::vector<LearnedCurve> curves;
    int neuron = 0;
    for (std::size_t index = 0; index < model.encoding.inputs.size();
         neuron += model.encoding.inputs[index++].width()) {
        if (knots[neuron].empty())
            continue;
        LearnedCurve& curve =
            curves.emplace_back(LearnedCurve{index, {}, commonShape(curvesAt(model, neuron, knots[neuron]))});
        for (const float knot : knots[neuron])
            curve.values.push_back(model.encoding.inputs[index].fromAxis(knot));
    }
    return curves;
}

double strengthOfInput(const Topology& topology, std::span<const float> weights, int input, int unit)
{
    const InputStage& stage = topology.stage;
    const auto weightFrom = [&](std::size_t line) { return weights[topology.weights(0).at(unit, line)]; };
    double strength = 0;
    if (const auto after = std::ranges::lower_bound(stage.indirect, input);
        after == stage.indirect.end() || *after != input) {
        const std::size_t line = input - (after - stage.indirect.begin());
        strength = weightFrom(line) * (topology.hasInputScales ? weights[topology.inputScales().at(line)] : 1);
    }
    std::size_t line = topology.directCount();
    for (const float* heights = topology.curveHeights().in(weights).data(); const Curve& curve : stage.curves) {
        const float low = curve.knots.front();
        const float high = curve.knots.back();
        if (curve.input == input)
            strength += weightFrom(line) * (curve.at(high, heights) - curve.at(low, heights)) / (high - low);
        heights += curve.rampCount();
        ++line;
    }
    for (const Embedding& embedding : stage.embeddings) {
        strength += embedding.input == input ? weightFrom(line) : 0;
        line += stage.embeddingWidth;
    }
    return strength;
}

} // namespace lehr
