#pragma once

#include "core/data/dataset.h"
#include "core/model/topology.h"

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

    [[nodiscard]] TargetScaling targetScaling() const
    {
        return outputActivation.empty() ? TargetScaling::Standardise : TargetScaling::None;
    }

    bool operator==(const NetworkDesign&) const = default;
};

constexpr const char* defaultActivation = "tanh(x)";

[[nodiscard]] std::vector<int> suggestHiddenLayers(const Dataset& dataset);

/// Throws InputError.
[[nodiscard]] Topology makeTopology(const NetworkDesign& design, const Dataset& dataset);

} // namespace lehr
