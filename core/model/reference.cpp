#include "core/model/reference.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace lehr {
namespace {

template <typename Input>
void computeLayerSums(const float* weights, std::span<const Input> inputs, std::span<double> sums)
{
    const float* biases = weights + sums.size() * inputs.size();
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
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer) {
        const float* layerWeights = &weights[m_topology.weightOffset(layer)];
        if (layer == 0)
            computeLayerSums(layerWeights, inputs, m_sums[layer]);
        else
            computeLayerSums(layerWeights, values(layer - 1), m_sums[layer]);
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

double referenceEnergy(const Topology& topology, std::span<const float> weights, const Samples& samples, Loss loss)
{
    ReferencePass pass(topology);
    double sum = 0;
    double largest = 0;
    for (std::size_t row = 0; row < samples.rowCount(); ++row) {
        const auto inputs = std::span(samples.inputs).subspan(row * samples.inputWidth, samples.inputWidth);
        const auto targets = std::span(samples.targets).subspan(row * samples.outputWidth, samples.outputWidth);
        const double value = rowLoss(loss, topology.softmax, pass.run(weights, inputs), targets);
        sum += value;
        largest = std::max(largest, value);
    }
    return loss == Loss::Max ? largest : sum / static_cast<double>(samples.rowCount());
}

} // namespace lehr
