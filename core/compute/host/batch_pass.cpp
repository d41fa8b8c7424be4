#include "core/compute/host/batch_pass.h"

#include "core/compute/host/blas_setup.h"

namespace lehr {
namespace {

[[maybe_unused]] const bool isBlasSetUp = setUpBlas();

} // namespace

TableRows::TableRows(const Problem& problem, std::size_t first, std::size_t count)
    : inputs(problem.table->column(0) + first, count, problem.topology.inputCount, problem.table->stride)
    , targets(problem.table->column(inputs.cols()) + first, count, problem.topology.outputCount(),
              problem.table->stride)
    , folds(problem.table->column(inputs.cols() + targets.cols()) + first, count)
{
}

BatchPass::BatchPass(const Topology& topology)
    : m_topology(topology)
    , m_layers(topology.layers.size())
{
    for (std::size_t layer = 0; layer < m_layers.size(); ++layer)
        m_layers[layer].firstWeight = topology.weightOffset(layer);
}

Eigen::Map<const Eigen::MatrixXf> BatchPass::matrix(std::size_t layer, std::span<const float> weights) const
{
    return {weights.data() + m_layers[layer].firstWeight, m_topology.fanIn(layer), m_topology.layers[layer].width};
}

void BatchPass::forwardLayer(std::size_t layer, std::span<const float> weights, const BlockView& inputs, bool learning)
{
    LayerState& state = m_layers[layer];
    const auto layerWeights = matrix(layer, weights);
    const float* const biases = layerWeights.data() + layerWeights.size();
    state.values.resize(inputs.rows(), layerWeights.cols());
    for (Eigen::Index unit = 0; unit < layerWeights.cols(); ++unit)
        state.values.col(unit).setConstant(biases[unit]);
    state.values.matrix().noalias() += inputs.matrix() * layerWeights;
    if (learning)
        state.activation.applyWithSlopes(m_topology.layers[layer].activation, state.values, state.slopes);
    else
        state.activation.apply(m_topology.layers[layer].activation, state.values);
}

const Block& BatchPass::forwardAfter(std::size_t done, std::span<const float> weights, bool learning)
{
    for (std::size_t layer = done + 1; layer < m_layers.size(); ++layer)
        forwardLayer(layer, weights, m_layers[layer - 1].values, learning);
    return m_layers.back().values;
}

const Block& BatchPass::forward(std::span<const float> weights, const BlockView& inputs, bool learning)
{
    forwardLayer(0, weights, inputs, learning);
    return forwardAfter(0, weights, learning);
}

const Block& BatchPass::forwardWithUnit(std::span<const float> weights, std::size_t layer, Eigen::Index unit,
                                        Block& sums)
{
    m_unitActivation.apply(m_topology.layers[layer].activation, sums);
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
        earlier.deltas *= earlier.slopes;
    }
}

void BatchPass::gradient(const BlockView& inputs, std::span<float> result) const
{
    for (std::size_t layer = 0; layer < m_layers.size(); ++layer) {
        const BlockView layerInputs = layer == 0 ? inputs : BlockView(m_layers[layer - 1].values);
        const Block& deltas = m_layers[layer].deltas;
        Eigen::Map<Eigen::MatrixXf> weights(result.data() + m_layers[layer].firstWeight, layerInputs.cols(),
                                            deltas.cols());
        weights.noalias() = layerInputs.matrix().transpose() * deltas.matrix();
        for (Eigen::Index unit = 0; unit < deltas.cols(); ++unit)
            weights.data()[weights.size() + unit] = deltas.col(unit).sum();
    }
}

} // namespace lehr
