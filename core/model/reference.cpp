#include "core/model/reference.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace lehr {
namespace {

void computeLayerSums(const float* weights, const float* biases, std::span<const double> inputs, std::span<double> sums)
{

    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
        sums[unit] = std::transform_reduce(inputs.begin(), inputs.end(), weights + unit * inputs.size(),
                                           double{biases[unit]}, std::plus{}, std::multiplies<double>{});
    }
}

} // namespace

ReferencePass::ReferencePass(Topology topology)
    : m_topology(std::move(topology))
    , m_directInputs(m_topology.directInputs())
{
    for (const Layer& layer : m_topology.layers) {
        m_sums.emplace_back(layer.width);
        m_values.emplace_back(layer.width);
    }
}

void ReferencePass::runInputStage(std::span<const float> weights, std::span<const float> inputs)
{
    m_inputs.clear();
    for (const int input : m_directInputs)
        m_inputs.push_back(inputs[input]);
    std::ranges::transform(m_topology.inputScales().in(weights), m_inputs, m_inputs.begin(), std::multiplies<double>{});
    const InputStage& stage = m_topology.stage;
    const float* heights = m_topology.curveHeights().in(weights).data();
    for (const Curve& curve : stage.curves) {
        m_inputs.push_back(curve.at(inputs[curve.input], heights));
        heights += curve.rampCount();
    }
    const ParameterBlock numbers = m_topology.embeddings();
    for (std::size_t firstLevel = 0; const auto& [input, levels] : stage.embeddings) {
        const float level = inputs[input];
        for (int number = 0; number < stage.embeddingWidth; ++number) // A level of 0 gives 0, and NaN gives NaN.
            m_inputs.push_back(level > 0 ? weights[numbers.at(firstLevel + static_cast<std::size_t>(level) - 1, number)]
                                         : level);
        firstLevel += levels;
    }
}

std::span<const double> ReferencePass::run(std::span<const float> weights, std::span<const float> inputs)
{
    runInputStage(weights, inputs);
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer) {
        const float* layerWeights = m_topology.weights(layer).in(weights).data();
        const float* biases = m_topology.biases(layer).in(weights).data();
        computeLayerSums(layerWeights, biases, layer == 0 ? m_inputs : m_values[layer - 1], m_sums[layer]);
        const Expression& activation = m_topology.layers[layer].activation;
        const auto constants =
            activation.constants().empty() ? std::span<const float>() : m_topology.constants(layer).in(weights);
        std::ranges::transform(m_sums[layer], m_values[layer].begin(),
                               [&](double sum) { return activation.value(sum, constants); });
    }
    return m_values.back();
}

void applySoftmax(std::span<double> outputs)
{
    const double largest = std::ranges::max(outputs);
    double sum = 0;
    for (double& output : outputs) {
        output = std::exp(output - largest);
        sum += output;
    }
    for (double& output : outputs)
        output /= sum;
}

} // namespace lehr
