#pragma once

// Internal to the quench: Eigen's header is heavy.

#include "core/model/topology.h"

#include <Eigen/Core>

#include <span>
#include <vector>

namespace lehr {

/// Finding a larger basis would take longer than the steps that it serves.
constexpr std::size_t largestBasis = 512;

/// For each layer, axes for its inputs with the bias's 1, and for its deltas. Input scales count as the biases of a
/// last layer that has no inputs.
class Eigenbases {
public:
    struct LayerAxes {
        ParameterBlock weights, biases;
        Eigen::MatrixXf inputs, deltas; // An axis is a column.
    };

    /// It starts with the weights' own axes.
    explicit Eigenbases(const Topology& topology);

    [[nodiscard]] const std::vector<LayerAxes>& layers() const { return m_layers; }
    /// The length of QuenchEngine::moments().
    [[nodiscard]] std::size_t momentCount() const;

    /// Turns the axes to the eigenvectors of these moments, and with them a running mean and mean square if there are
    /// any.
    void turn(std::span<const float> moments, std::span<float> mean = {}, std::span<float> square = {});

    [[nodiscard]] std::vector<float> rotated(std::span<const float> vector) const;
    /// The weights after a step that is given in these bases.
    [[nodiscard]] std::vector<float> moved(std::span<const float> weights, std::span<const float> step) const;

private:
    std::vector<LayerAxes> m_layers;
};

/// Whether no layer is too wide for a basis.
[[nodiscard]] bool hasEigenbases(const Topology& topology);

} // namespace lehr
