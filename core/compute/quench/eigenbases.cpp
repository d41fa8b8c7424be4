#include "core/compute/quench/eigenbases.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace lehr {
namespace {

using Eigen::MatrixXf;

/// A layer's part of a vector: [input, and then the bias][unit].
MatrixXf layerMatrix(const Eigenbases::LayerAxes& layer, std::span<const float> vector)
{
    MatrixXf matrix(layer.inputs.rows(), layer.deltas.rows());
    matrix.topRows(matrix.rows() - 1) =
        MatrixXf::Map(vector.data() + layer.weights.offset, matrix.rows() - 1, matrix.cols());
    matrix.bottomRows(1) = MatrixXf::Map(vector.data() + layer.biases.offset, 1, matrix.cols());
    return matrix;
}

/// Replaces a layer's part M of a vector by left' M right.
void transformLayer(const Eigenbases::LayerAxes& layer, std::span<float> vector, const MatrixXf& left,
                    const MatrixXf& right)
{
    const MatrixXf half = left.transpose() * layerMatrix(layer, vector);
    const MatrixXf matrix = half * right;
    MatrixXf::Map(vector.data() + layer.weights.offset, matrix.rows() - 1, matrix.cols()) =
        matrix.topRows(matrix.rows() - 1);
    MatrixXf::Map(vector.data() + layer.biases.offset, 1, matrix.cols()) = matrix.bottomRows(1);
}

} // namespace

Eigenbases::Eigenbases(const Topology& topology)
{
    const auto add = [&](const ParameterBlock& weights, const ParameterBlock& biases) {
        const auto identity = [](std::size_t size) {
            return MatrixXf::Identity(static_cast<Eigen::Index>(size), static_cast<Eigen::Index>(size));
        };
        m_layers.push_back({weights, biases, identity(weights.columns + 1), identity(biases.rows)});
    };
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer)
        add(topology.weights(layer), topology.biases(layer));
    if (topology.hasInputScales)
        add({.name = "", .columns = 0}, topology.inputScales());
}

std::size_t Eigenbases::momentCount() const
{
    std::size_t count = 0;
    for (const LayerAxes& layer : m_layers)
        count += layer.inputs.size() + layer.deltas.size();
    return count;
}

void Eigenbases::turn(std::span<const float> moments, std::span<float> mean, std::span<float> square)
{

    for (LayerAxes& layer : m_layers) {

        const auto turnAxes = [&](MatrixXf& axes) {
            const Eigen::MatrixXd matrix = MatrixXf::Map(moments.data(), axes.rows(), axes.rows()).cast<double>();
            moments = moments.subspan(axes.size());

            MatrixXf vectors = MatrixXf::Identity(axes.rows(), axes.rows());
            if (axes.rows() <= static_cast<Eigen::Index>(largestBasis) && matrix.allFinite())
                vectors = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(matrix).eigenvectors().cast<float>();
            axes = axes * vectors;
            return vectors;
        };
        const MatrixXf inputs = turnAxes(layer.inputs);
        const MatrixXf deltas = turnAxes(layer.deltas);

        if (!mean.empty()) {
            transformLayer(layer, mean, inputs, deltas);
            transformLayer(layer, square, inputs.cwiseAbs2(), deltas.cwiseAbs2());
        }
    }
}

std::vector<float> Eigenbases::rotated(std::span<const float> vector) const
{
    std::vector<float> result(vector.begin(), vector.end());
    for (const LayerAxes& layer : m_layers)
        transformLayer(layer, result, layer.inputs, layer.deltas);
    return result;
}

std::vector<float> Eigenbases::moved(std::span<const float> weights, std::span<const float> step) const
{
    std::vector<float> result(step.begin(), step.begin() + std::ssize(weights));
    for (const LayerAxes& layer : m_layers)
        transformLayer(layer, result, layer.inputs.transpose(), layer.deltas.transpose());
    std::ranges::transform(result, weights, result.begin(), std::plus());
    return result;
}

bool hasEigenbases(const Topology& topology)
{
    return std::ranges::all_of(topology.blocks(), [](const ParameterBlock& block) {
        return block.rows <= largestBasis && block.columns < largestBasis;
    });
}

} // namespace lehr
