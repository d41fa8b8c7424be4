#pragma once

// Internal to this folder: Eigen's header is heavy.
#include "core/compute/problem.h"

#include <Eigen/Core>

#include <span>

namespace lehr {

/// Rows of a batch, one column a neuron.
using Block = Eigen::ArrayXXf;
using BlockView = Eigen::Ref<const Block, 0, Eigen::OuterStride<>>;

/// Consecutive rows of a problem's table.
struct TableRows {
    TableRows(const Problem& problem, std::size_t first, std::size_t count);

    Eigen::Map<const Block, 0, Eigen::OuterStride<>> inputs;
    Eigen::Map<const Block, 0, Eigen::OuterStride<>> targets;
    Eigen::Map<const Eigen::ArrayXf> folds;
    Eigen::Map<const Block, 0, Eigen::OuterStride<>> weights; // One column.
};

/// An expression's tape, run over a whole block an instruction at a time.
class BlockActivation {
public:
    /// Replaces the sums by their values.
    void apply(const Expression& activation, std::span<const float> constants, Block& sums);
    void applyWithSlopes(const Expression& activation, std::span<const float> constants, Block& sums, Block& slopes);
    /// After that: the slope of a loss against each learned constant, from its slopes against the values.
    void findConstantSlopes(const Expression& activation, const Block& valueSlopes, std::span<float> result) const;

private:
    void run(const Tape& tape, std::span<const float> constants, const Block& sums);

    std::vector<Eigen::ArrayXf> m_results;
};

/// The network over many rows at once, in float. It serves the host device, the quench and prediction, and keeps its
/// buffers between calls.
class BatchPass {
public:
    explicit BatchPass(const Topology& topology);

    /// The output layer's values, before any softmax. Only a pass that is `learning` can be followed by backward().
    const Block& forward(std::span<const float> weights, const BlockView& inputs, bool learning = false);
    /// The last pass again, with other sums for one unit. Only the layers after it are computed.
    const Block& forwardWithUnit(std::span<const float> weights, std::size_t layer, Eigen::Index unit, Block& sums);
    /// Finds every layer's deltas from the slopes of a loss against the outputs.
    void backward(std::span<const float> weights, const Block& outputSlopes);
    /// The gradient of that loss, summed over the rows. The embeddings' part of it is left as it was.
    void gradient(const BlockView& inputs, std::span<float> result) const;
    /// Its slopes against each row's values of the first layer's inputs. Only with input scales or an input stage.
    [[nodiscard]] const Block& inputDeltas() const { return m_inputDeltas; }
    /// The two factors of each row's slopes for a layer: its inputs followed by a 1, and its deltas. Input scales count
    /// as the
    /// biases of one more layer, which has no inputs.
    [[nodiscard]] std::pair<Eigen::MatrixXf, Eigen::MatrixXf> factors(std::size_t layer, const BlockView& inputs) const;

    /// What a layer read in the last pass, which had these inputs.
    [[nodiscard]] BlockView inputsOf(std::size_t layer, const BlockView& inputs) const;

private:
    struct LayerState {
        ParameterBlock weights, biases, constants;
        std::vector<float> constantSlopes;
        Block values, slopes, deltas;
        BlockActivation activation;
    };

    /// A layer's weights, [input][unit] as Eigen counts.
    [[nodiscard]] Eigen::Map<const Eigen::MatrixXf> matrix(std::size_t layer, std::span<const float> weights) const;
    void runInputStage(std::span<const float> weights, const BlockView& inputs);
    void forwardLayer(std::size_t layer, std::span<const float> weights, const BlockView& inputs, bool learning);
    const Block& forwardAfter(std::size_t done, std::span<const float> weights, bool learning);

    Topology m_topology;
    std::vector<LayerState> m_layers;
    ParameterBlock m_scales;
    bool m_hasStage; // Or input scales.
    std::vector<int> m_directInputs;
    Block m_stagedInputs, m_inputDeltas;
    BlockActivation m_unitActivation;
};

} // namespace lehr
