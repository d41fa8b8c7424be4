#pragma once

#include "core/compute/problem.h"
#include "core/data/random_sequence.h"
#include "core/model/model.h"
#include "core/model/reference.h"

#include <cmath>
#include <string>
#include <vector>

namespace lehr::test {

constexpr const char* manyConstants = "a*tanh(b*x) + c*sin(x + d) + f*x learn a=1, b=1, c=1, d=0, f=0";

/// `widths` runs from the inputs to the outputs; the activations repeat over the hidden layers.
inline Topology topologyOf(const std::vector<int>& widths, const std::vector<std::string>& activations,
                           bool softmax = false, bool hasInputScales = false)
{
    Topology topology{.inputCount = widths.front(), .softmax = softmax, .hasInputScales = hasInputScales};
    for (std::size_t layer = 1; layer + 1 < widths.size(); ++layer)
        topology.layers.push_back({widths[layer], Expression::parse(activations[(layer - 1) % activations.size()])});
    topology.layers.push_back({widths.back(), Expression()});
    return topology;
}

/// Two curves beside input 0, a long one in place of input 1, and embeddings of inputs 2 and 4.
inline InputStage everyKindOfStage()
{
    Curve longCurve{.input = 1, .origin = 7};
    for (int knot = 0; knot < 19; ++knot)
        longCurve.knots.push_back(0.1F * static_cast<float>(knot - 9));
    const Curve shortCurve{0, {-0.7F, -0.1F, 0.2F, 0.8F}, 2};
    return {{shortCurve, shortCurve, longCurve}, {{2, 40}, {4, 3}}, 3, {1, 2, 4}};
}

inline std::vector<float> randomValues(std::size_t count, double reach, RandomSequence& random)
{
    std::vector<float> values(count);
    for (float& value : values)
        value = static_cast<float>(reach * (2 * random.uniform() - 1));
    return values;
}

inline Samples randomSamples(const Topology& topology, std::size_t rows, RandomSequence& random,
                             bool hasWeights = false)
{
    Samples samples{.inputWidth = topology.inputCount, .outputWidth = topology.outputCount()};
    samples.inputs = randomValues(rows * samples.inputWidth, 1, random);
    samples.targets = randomValues(rows * samples.outputWidth, topology.softmax ? 0 : 1, random);
    for (std::size_t row = 0; row < rows; ++row) {
        if (topology.softmax)
            samples.targets[row * samples.outputWidth + random.below(samples.outputWidth)] = 1;
        for (const auto& [input, levels] : topology.stage.embeddings)
            samples.inputs[row * samples.inputWidth + input] = static_cast<float>(random.below(levels + 1));
        if (hasWeights)
            samples.weights.push_back(static_cast<float>(random.below(5)) / 2);
        samples.tableRows.push_back(static_cast<std::uint32_t>(row));
        samples.folds.push_back(static_cast<std::uint8_t>((row + 1) % foldCount));
    }
    return samples;
}

inline Problem problemOf(const Topology& topology, const Samples& samples, Loss loss, MoveKind moves)
{
    return {.topology = topology,
            .loss = loss,
            .moves = moves,
            .table = std::make_shared<const RowTable>(samples),
            .scoredRows = samples.rowCount()};
}

inline bool agrees(double actual, double expected, double relative, double absolute)
{
    return std::isfinite(actual) && std::isfinite(expected)
           && std::abs(actual - expected) <= absolute + relative * std::abs(expected);
}

inline double weightOf(const Samples& samples, std::size_t row)
{
    return samples.weights.empty() ? 1 : samples.weights[row];
}

/// The mean of rowLoss() over the samples; for Loss::Max, the largest.
inline double referenceEnergy(const Topology& topology, std::span<const float> weights, const Samples& samples,
                              Loss loss)
{
    ReferencePass pass(topology);
    double sum = 0;
    double largest = 0;
    for (std::size_t row = 0; row < samples.rowCount(); ++row) {
        const auto inputs = std::span(samples.inputs).subspan(row * samples.inputWidth, samples.inputWidth);
        const auto targets = std::span(samples.targets).subspan(row * samples.outputWidth, samples.outputWidth);
        const double value =
            weightOf(samples, row) * rowLoss(loss, topology.softmax, pass.run(weights, inputs), targets);
        sum += value;
        largest = std::max(largest, value);
    }
    return loss == Loss::Max ? largest : sum / static_cast<double>(samples.rowCount());
}

inline Weights randomWeights(const Topology& topology, WeightFormat format, RandomSequence& random)
{
    Weights weights{randomValues(topology.weightCount(), 0.8, random)};
    for (std::size_t layer = 0; format != WeightFormat::Float && layer < topology.layers.size(); ++layer) {
        const auto scale = static_cast<float>((0.7 + random.uniform() / 10) / largestInteger(format));
        weights.scales.push_back(scale);
        for (std::size_t at = topology.weights(layer).offset; at < topology.biases(layer).offset; ++at)
            weights.values[at] = std::round(weights.values[at] / 0.8F * largestInteger(format)) * scale;
    }
    return weights;
}

} // namespace lehr::test
