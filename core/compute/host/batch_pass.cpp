#include "core/compute/host/batch_pass.h"

#include "core/compute/host/wide_loops.h"

#include <utility>

namespace lehr {

TableRows::TableRows(const Problem& problem, std::size_t first, std::size_t count)
    : inputs(problem.table->column(0) + first, count, problem.topology.inputCount, problem.table->stride)
    , targets(problem.table->column(inputs.cols()) + first, count, problem.topology.outputCount(),
              problem.table->stride)
    , folds(problem.table->column(inputs.cols() + targets.cols()) + first, count)
    , weights(folds.data() + problem.table->stride, count, 1, problem.table->stride)
{
}

BatchPass::BatchPass(const Topology& topology)
    : m_topology(topology)
    , m_layers(topology.layers.size())
    , m_scales(topology.inputScales())
    , m_hasStage(topology.hasInputScales || !topology.stage.isEmpty())
    , m_directInputs(topology.directInputs())
{
    for (std::size_t layer = 0; layer < m_layers.size(); ++layer) {
        m_layers[layer].weights = topology.weights(layer);
        m_layers[layer].biases = topology.biases(layer);
        m_layers[layer].constants = topology.constants(layer);
        m_layers[layer].constantSlopes.resize(m_layers[layer].constants.size());
    }
}

Eigen::Map<const Eigen::MatrixXf> BatchPass::matrix(std::size_t layer, std::span<const float> weights) const
{
    return {weights.data() + m_layers[layer].weights.offset, m_topology.fanIn(layer), m_topology.layers[layer].width};
}

void BatchPass::forwardLayer(std::size_t layer, std::span<const float> weights, const BlockView& inputs, bool learning)
{
    LayerState& state = m_layers[layer];
    const auto layerWeights = matrix(layer, weights);
    const std::span<const float> biases = state.biases.in(weights);
    state.values.resize(inputs.rows(), layerWeights.cols());
    for (Eigen::Index unit = 0; unit < layerWeights.cols(); ++unit)
        state.values.col(unit).setConstant(biases[unit]);
    state.values.matrix().noalias() += inputs.matrix() * layerWeights;
    if (learning)
        state.activation.applyWithSlopes(m_topology.layers[layer].activation, state.constants.in(weights), state.values,
                                         state.slopes);
    else
        state.activation.apply(m_topology.layers[layer].activation, state.constants.in(weights), state.values);
}

const Block& BatchPass::forwardAfter(std::size_t done, std::span<const float> weights, bool learning)
{
    for (std::size_t layer = done + 1; layer < m_layers.size(); ++layer)
        forwardLayer(layer, weights, m_layers[layer - 1].values, learning);
    return m_layers.back().values;
}

void BatchPass::runInputStage(std::span<const float> weights, const BlockView& inputs)
{
    const InputStage& stage = m_topology.stage;
    const auto rows = static_cast<std::size_t>(inputs.rows());
    m_stagedInputs.setZero(inputs.rows(), m_topology.fanIn(0));
    Eigen::Index line = 0;
    for (const int input : m_directInputs) {
        m_stagedInputs.col(line) = inputs.col(input) * (m_topology.hasInputScales ? weights[m_scales.at(line)] : 1);
        ++line;
    }
    const float* heights = m_topology.curveHeights().in(weights).data();
    for (const Curve& curve : stage.curves) {
        addCurve(curve, heights, inputs.col(curve.input).data(), {m_stagedInputs.col(line++).data(), rows});
        heights += curve.rampCount();
    }
    const ParameterBlock numbers = m_topology.embeddings();
    for (std::size_t firstLevel = 0; const auto& [input, levels] : stage.embeddings) {
        for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
            for (int number = 0; inputs(row, input) > 0 && number < stage.embeddingWidth; ++number)
                m_stagedInputs(row, line + number) =
                    weights[numbers.at(firstLevel + static_cast<std::size_t>(inputs(row, input)) - 1, number)];
        }
        firstLevel += levels;
        line += stage.embeddingWidth;
    }
}

const Block& BatchPass::forward(std::span<const float> weights, const BlockView& inputs, bool learning)
{
    if (m_hasStage)
        runInputStage(weights, inputs);
    forwardLayer(0, weights, inputsOf(0, inputs), learning);
    return forwardAfter(0, weights, learning);
}

const Block& BatchPass::forwardWithUnit(std::span<const float> weights, std::size_t layer, Eigen::Index unit,
                                        Block& sums)
{
    m_unitActivation.apply(m_topology.layers[layer].activation, m_layers[layer].constants.in(weights), sums);
    m_layers[layer].values.col(unit) = sums.col(0);
    return forwardAfter(layer, weights, false);
}

void BatchPass::backward(std::span<const float> weights, const Block& outputSlopes)
{
    m_layers.back().deltas = outputSlopes * m_layers.back().slopes;
    for (std::size_t layer = m_layers.size() - 1; layer > 0; --layer) {
        LayerState& earlier = m_layers[layer - 1];
        earlier.deltas.resizeLike(earlier.slopes);
        earlier.deltas.matrix().noalias() = m_layers[layer].deltas.matrix() * matrix(layer, weights).transpose();
        earlier.activation.findConstantSlopes(m_topology.layers[layer - 1].activation, earlier.deltas,
                                              earlier.constantSlopes);
        earlier.deltas *= earlier.slopes;
    }
    if (m_hasStage) {
        m_inputDeltas.resizeLike(m_stagedInputs);
        m_inputDeltas.matrix().noalias() = m_layers[0].deltas.matrix() * matrix(0, weights).transpose();
    }
}

BlockView BatchPass::inputsOf(std::size_t layer, const BlockView& inputs) const
{
    if (layer > 0)
        return m_layers[layer - 1].values;
    return m_hasStage ? BlockView(m_stagedInputs) : inputs;
}

void BatchPass::gradient(const BlockView& inputs, std::span<float> result) const
{
    for (std::size_t layer = 0; layer < m_layers.size(); ++layer) {
        const LayerState& state = m_layers[layer];
        const BlockView layerInputs = inputsOf(layer, inputs);
        Eigen::Map<Eigen::MatrixXf> weights(state.weights.in(result).data(), layerInputs.cols(), state.deltas.cols());
        weights.noalias() = layerInputs.matrix().transpose() * state.deltas.matrix();
        for (Eigen::Index unit = 0; unit < state.deltas.cols(); ++unit)
            result[state.biases.at(unit)] = state.deltas.col(unit).sum();
        std::ranges::copy(state.constantSlopes, state.constants.in(result).begin());
    }
    for (Eigen::Index line = 0; std::cmp_less(line, m_scales.rows); ++line)
        result[m_scales.at(line)] = (inputs.col(m_directInputs[line]) * m_inputDeltas.col(line)).sum();
    float* slopes = m_topology.curveHeights().in(result).data();
    for (Eigen::Index line = m_topology.directCount(); const Curve& curve : m_topology.stage.curves) {
        findCurveSlopes(curve, inputs.col(curve.input).data(),
                        {m_inputDeltas.col(line++).data(), static_cast<std::size_t>(inputs.rows())}, slopes);
        slopes += curve.rampCount();
    }
}

std::pair<Eigen::MatrixXf, Eigen::MatrixXf> BatchPass::factors(std::size_t layer, const BlockView& inputs) const
{
    if (layer == m_layers.size())
        return {Eigen::MatrixXf::Ones(inputs.rows(), 1), (inputs * m_inputDeltas).matrix()};
    Eigen::MatrixXf values = Eigen::MatrixXf::Ones(inputs.rows(), m_topology.fanIn(layer) + 1);
    values.leftCols(values.cols() - 1) = inputsOf(layer, inputs).matrix();
    return {std::move(values), m_layers[layer].deltas.matrix()};
}

} // namespace lehr
