#include "core/train/starting_weights.h"

#include "core/model/monotonic.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace lehr {
namespace {

/// Gram-Schmidt on the units' rows, in groups of as many as can be orthogonal; each ends with a mean square of 1.
void orthonormalise(std::span<float> matrix, std::size_t fanIn)
{
    for (std::size_t unit = 0; unit < matrix.size() / fanIn; ++unit) {
        const std::span<float> row = matrix.subspan(unit * fanIn, fanIn);
        const auto meanProduct = [&](const float* other) {
            return std::inner_product(row.begin(), row.end(), other, 0.0) / static_cast<double>(fanIn);
        };
        for (std::size_t earlier = unit / fanIn * fanIn; earlier < unit; ++earlier) {
            const auto overlap = static_cast<float>(meanProduct(&matrix[earlier * fanIn]));
            for (std::size_t input = 0; input < fanIn; ++input)
                row[input] -= overlap * matrix[earlier * fanIn + input];
        }
        const auto length = static_cast<float>(std::sqrt(meanProduct(row.data())));
        for (float& weight : row)
            weight /= std::max(length, 1e-20F);
    }
}

/// A curve in an input's place starts by making that input's spread about normal. One beside it starts small, at
/// random. An embedding starts at 0, so that a level without rows stays none of the levels.
void startInputStage(const Topology& topology, std::vector<float>& weights, RandomSequence& random)
{
    std::ranges::fill(topology.inputScales().in(weights), 1.0F);
    std::ranges::fill(topology.embeddings().in(weights), 0.0F);
    for (auto height = topology.curveHeights().in(weights).begin(); const Curve& curve : topology.stage.curves) {
        const auto knots = static_cast<double>(curve.knots.size());
        const auto normalAt = [knots](int knot) { return std::log((knot + 0.5) / (knots - knot - 0.5)) / 1.8; };
        const bool replaces = std::ranges::binary_search(topology.stage.indirect, curve.input);
        for (int ramp = 0; std::cmp_less(ramp, curve.rampCount()); ++ramp) {
            const double rise =
                replaces ? normalAt(ramp + 1) - normalAt(ramp) : 0.5 * drawNormal(random) / std::sqrt(knots);
            *height++ = static_cast<float>(ramp < curve.origin ? -rise : rise);
        }
    }
}

void giveSigns(const Topology& topology, std::span<const float> signs, std::vector<float>& weights)
{
    for (std::size_t index = 0; index < signs.size(); ++index)
        weights[index] = signs[index] == 0 ? weights[index] : std::copysign(weights[index], signs[index]);
    // The units that a later layer reads then all pull the same way, so that their effects add up.
    for (std::size_t layer = 1; !signs.empty() && layer < topology.layers.size(); ++layer) {
        for (float& weight : topology.weights(layer).in(weights))
            weight *= std::min(1.0F, 2 / std::sqrt(static_cast<float>(topology.fanIn(layer))));
    }
}

} // namespace

void startConstants(const Topology& topology, std::span<float> weights)
{
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        std::ranges::transform(topology.layers[layer].activation.constants(),
                               topology.constants(layer).in(weights).begin(),
                               [](const LearnedConstant& constant) { return static_cast<float>(constant.start); });
    }
}

double drawNormal(RandomSequence& random)
{
    const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

StartingWeights::StartingWeights(Topology topology, const TrainingOptions& options)
    : m_topology(std::move(topology))
    , m_kind(options.initialisation)
    , m_range(options.weightRange.value_or(defaultWeightRange))
    , m_signs(parameterSigns(m_topology))
    , m_signals(1)
{
    for (const Layer& layer : m_topology.layers)
        m_signals.push_back(signalFor(layer.activation));
    m_signals.back().sumSpread *= 0.3; // The first predictions stay near the targets' mean.
}

/// The widest normal spread, up to 1, under which the function has no heavy tail, as exp(x) has, and does not fold
/// back on itself, as sin(8*x) does.
StartingWeights::Signal StartingWeights::signalFor(const Expression& activation)
{
    for (int narrowing = 0; narrowing < 24; ++narrowing) {
        const double sumSpread = std::pow(0.8, narrowing);
        const auto expected = [&](const auto& term) {
            double total = 0;
            for (int index = -40; index <= 40; ++index) {
                const double z = index / 10.0 + 0.003;
                total += term(z * sumSpread) * std::exp(-z * z / 2) / (10 * std::sqrt(2 * std::numbers::pi));
            }
            return total;
        };
        const double mean = expected([&](double x) { return activation.value(x); });
        const double variance = expected([&](double x) { return std::pow(activation.value(x) - mean, 2); });
        const double fourthMoment = expected([&](double x) { return std::pow(activation.value(x) - mean, 4); });
        const double squaredSlope = expected([&](double x) { return std::pow(activation.slope(x) * sumSpread, 2); });
        if (variance > 1e-12 && fourthMoment < 16 * variance * variance && squaredSlope < 2.6 * variance)
            return {.sumSpread = sumSpread, .mean = mean, .spread = std::sqrt(variance)};
    }
    return {};
}

std::vector<float> StartingWeights::draw(RandomSequence& random) const
{
    std::vector<float> weights(m_topology.weightCount());
    if (m_kind == Initialisation::Uniform) {
        std::ranges::generate(weights, [&] { return static_cast<float>(m_range * (2 * random.uniform() - 1)); });
        startInputStage(m_topology, weights, random);
        startConstants(m_topology, weights);
        giveSigns(m_topology, m_signs, weights);
        return weights;
    }

    std::ranges::generate(weights, [&] { return static_cast<float>(std::sqrt(12) * (random.uniform() - 0.5)); });
    startInputStage(m_topology, weights, random);
    startConstants(m_topology, weights);
    giveSigns(m_topology, m_signs, weights);
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer) {
        const std::size_t fanIn = m_topology.fanIn(layer);
        const std::size_t width = m_topology.layers[layer].width;
        const std::span<float> matrix = m_topology.weights(layer).in(weights);
        const std::span<float> biases = m_topology.biases(layer).in(weights);
        if (m_kind == Initialisation::Orthonormal && m_signs.empty())
            orthonormalise(matrix, fanIn);

        const Signal& input = m_signals[layer];
        // Later layers start gently: it leaves far fewer chains stuck or overflowing.
        const double spread = m_signals[layer + 1].sumSpread * (layer == 0 ? 1 : 0.5);
        // An input whose mean is far from 0 would otherwise leave the bias with too much to cancel.
        const double inputSize = std::max(input.spread, std::hypot(input.spread, input.mean) / 2);
        const auto scale = static_cast<float>(spread / (inputSize * std::sqrt(fanIn)));
        for (std::size_t unit = 0; unit < width; ++unit) {
            float& bias = biases[unit];
            bias *= static_cast<float>(spread / 2);
            for (float& weight : matrix.subspan(unit * fanIn, fanIn)) {
                weight *= scale;
                bias -= static_cast<float>(input.mean) * weight;
            }
        }
    }
    std::ranges::copy(m_fixed, weights.begin());
    return weights;
}

std::vector<float> StartingWeights::widen(const Topology& narrower, const std::vector<float>& trained,
                                          RandomSequence& random) const
{
    if (narrower.hasInputScales && !m_topology.hasInputScales)
        throw InputError("The trained network has input scales. To train on, keep them.");
    if (narrower.stage != m_topology.stage)
        throw InputError("To train on, the network must keep its learned curves and embeddings as they are.");
    const auto textOf = [](const Layer& layer) { return layer.activation.text(); };
    const bool keepsActivations = std::ranges::equal(narrower.layers, m_topology.layers, {}, textOf, textOf);
    if (!m_signs.empty() && (!keepsActivations || narrower.hiddenWidths() != m_topology.hiddenWidths()))
        throw InputError("With increasing or decreasing inputs, a network can only be trained on as it is.");
    const auto isWithin = [](const Layer& old, const Layer& now) { return old.width <= now.width; };
    if (narrower.inputCount != m_topology.inputCount || narrower.outputCount() != m_topology.outputCount()
        || !std::ranges::equal(narrower.layers, m_topology.layers, isWithin)) {
        throw InputError("The trained network " + narrower.shape() + " does not fit inside " + m_topology.shape()
                         + ". To train on, keep its inputs, outputs and layers, and only widen them.");
    }

    // New units start at random, but the old ones do not listen to them yet.
    std::vector<float> weights = draw(random);
    const std::vector<ParameterBlock> blocks = m_topology.blocks();
    for (const ParameterBlock& old : narrower.blocks()) {
        if (std::string_view(old.name) == "constants" && !keepsActivations)
            continue;
        const auto now = std::ranges::find_if(blocks, [&](const ParameterBlock& block) {
            return std::string_view(block.name) == old.name && block.layer == old.layer;
        });
        for (std::size_t row = 0; row < old.rows; ++row) {
            std::fill_n(&weights[now->at(row)], now->columns, 0.0F);
            std::copy_n(&trained[old.at(row)], old.columns, &weights[now->at(row)]);
        }
    }
    return weights;
}

} // namespace lehr
