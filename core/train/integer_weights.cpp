#include "core/train/integer_weights.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace lehr {
namespace {

float nearestMultiple(float weight, float scale, int largest)
{
    const auto bound = static_cast<float>(largest);
    return std::clamp(std::rint(weight / scale), -bound, bound) * scale + 0.0F; // The sum turns -0 into 0.
}

float bestScale(std::span<const float> weights, int largest)
{
    float widest = 1e-6F;
    for (const float weight : weights)
        widest = std::max(widest, std::abs(weight));
    std::pair best{std::numeric_limits<double>::infinity(), 1.0F};
    for (int percent = 105; percent >= 15; percent -= 3) {
        const float scale = widest * static_cast<float>(percent) / static_cast<float>(100 * largest);
        double loss = 0;
        for (const float weight : weights)
            loss += std::pow(weight - nearestMultiple(weight, scale, largest), 2);
        best = std::min(best, {loss, scale});
    }
    return best.second;
}

} // namespace

Weights roundToIntegers(const Topology& topology, std::vector<float> values, int largest)
{
    Weights weights{.values = std::move(values)};
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const std::span<float> matrix = topology.weights(layer).in(weights.values);
        weights.scales.push_back(bestScale(matrix, largest));
        for (float& weight : matrix)
            weight = nearestMultiple(weight, weights.scales.back(), largest);
    }
    return weights;
}

std::vector<float> blindState(const Topology& topology, const Weights& weights)
{
    std::vector<float> state = weights.values;
    state.resize(3 * weights.values.size());
    const std::span<float> grids = std::span(state).last(weights.values.size());
    for (std::size_t layer = 0; layer < weights.scales.size(); ++layer)
        std::ranges::fill(topology.weights(layer).in(grids), weights.scales[layer]);
    return state;
}

Weights weightsOfState(const Topology& topology, std::vector<float> state, bool areIntegers)
{
    Weights weights;
    for (std::size_t layer = 0; areIntegers && layer < topology.layers.size(); ++layer)
        weights.scales.push_back(state[2 * topology.weightCount() + topology.weights(layer).offset]);
    state.resize(topology.weightCount());
    weights.values = std::move(state);
    return weights;
}

} // namespace lehr
