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
{
    for (const Layer& layer : m_topology.layers) {
        m_sums.emplace_back(layer.width);
        m_values.emplace_back(layer.width);
    }
}

std::span<const double> ReferencePass::run(std::span<const float> weights, std::span<const float> inputs)
{
    m_inputs.assign(inputs.begin(), inputs.end());
    std::ranges::transform(m_topology.inputScales().in(weights), m_inputs, m_inputs.begin(), std::multiplies<double>{});
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer) {
        const float* layerWeights = m_topology.weights(layer).in(weights).data();
        const float* biases = m_topology.biases(layer).in(weights).data();
        computeLayerSums(layerWeights, biases, layer == 0 ? m_inputs : m_values[layer - 1], m_sums[layer]);
        const Expression& activation = m_topology.layers[layer].activation;
        std::ranges::transform(m_sums[layer], m_values[layer].begin(),
                               [&](double sum) { return activation.value(sum); });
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
