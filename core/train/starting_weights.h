#pragma once

#include "core/data/random_sequence.h"
#include "core/model/training_options.h"

namespace lehr {

/// The original scheme's bound on a weight, and the default of TrainingOptions::weightRange.
constexpr double defaultWeightRange = 1.1;

[[nodiscard]] double drawNormal(RandomSequence& random);

/// Gives the activations' learned constants their starting values.
void startConstants(const Topology& topology, std::span<float> weights);

/// Draws networks whose neurons start where their activation is neither flat nor wild.
class StartingWeights {
public:
    StartingWeights(Topology topology, const TrainingOptions& options);

    /// From now on, every network that is drawn begins with these parameters.
    void fixFirstLayers(std::vector<float> parameters) { m_fixed = std::move(parameters); }
    [[nodiscard]] std::vector<float> draw(RandomSequence& random) const;

    /// A network that computes what `trained` does, inside layers that may be wider. Throws InputError if it cannot.
    [[nodiscard]] std::vector<float> widen(const Topology& narrower, const std::vector<float>& trained,
                                           RandomSequence& random) const;

private:
    /// What a layer's sums should spread over, and the values that then come out of it.
    struct Signal {
        double sumSpread = 1;
        double mean = 0;
        double spread = 1;
    };

    [[nodiscard]] static Signal signalFor(const Expression& activation);

    Topology m_topology;
    Initialisation m_kind;
    double m_range;
    std::vector<float> m_fixed;
    std::vector<float> m_signs;
    std::vector<Signal> m_signals; // The inputs', then each layer's.
};

} // namespace lehr
