#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <vector>

namespace lehr {

/// What one neuron does on the training rows, after its activation.
struct NeuronActivity {
    enum class State {
        Working,
        Dead,      // It gives the same value for every row.
        Saturated, // For nearly every row it sits on a plateau of its activation.
    };

    double lowest = 0;
    double highest = 0;
    double mean = 0;
    State state = State::Working;
    /// With one input neuron, `responseSide` values along its range. With two, a square of them from the top left,
    /// the first input running across. Otherwise empty.
    std::vector<float> response;
};

constexpr int responseSide = 16;

/// [layer][unit]
using NeuronSurvey = std::vector<std::vector<NeuronActivity>>;

/// Of the model's first member, on a sample of the rows. Output neurons are always Working.
[[nodiscard]] NeuronSurvey surveyNeurons(const Model& model, const Samples& samples);

} // namespace lehr
