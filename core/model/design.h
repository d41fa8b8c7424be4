#pragma once

#include "core/data/dataset.h"
#include "core/model/topology.h"
#include "core/model/training_options.h"

#include <optional>
#include <string>
#include <vector>

namespace lehr {

constexpr int maximumHiddenLayers = 32;
constexpr int maximumLayerWidth = 8192;
constexpr std::size_t maximumWeightCount = 20'000'000;

/// The network as the user draws it, before a dataset fixes its inputs and outputs.
struct NetworkDesign {
    std::optional<std::vector<int>> hidden; // Unset: a size that suits the table. Empty: a linear model.
    std::vector<std::string> activations;   // None: the default. One: for every hidden layer. Otherwise one a layer.
    std::string outputActivation;           // Empty: none for regression, softmax for classes.
    bool inputScales = false;
    std::optional<int> curveKnots = {}; // Of the learned curves; 0 for none. Unset: only an automatic model has any.

    [[nodiscard]] bool scalesTargets() const { return outputActivation.empty(); }
    bool operator==(const NetworkDesign&) const = default;
};

constexpr const char* defaultActivation = "tanh(x)";

/// Whether the settings leave the network to Lehr, which then races recipes and saves a mean of their networks.
/// Choosing the layers makes it one plain network, and so does any setting that only such a network can follow.
[[nodiscard]] bool isAutomatic(const NetworkDesign& design, const TrainingOptions& options);

[[nodiscard]] std::vector<int> suggestHiddenLayers(const Dataset& dataset);

/// Throws InputError.
[[nodiscard]] Topology makeTopology(const NetworkDesign& design, const Dataset& dataset);

} // namespace lehr
