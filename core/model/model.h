#pragma once

#include "core/data/domain.h"
#include "core/data/encoding.h"
#include "core/model/calibration.h"
#include "core/model/topology.h"

#include <optional>
#include <vector>

namespace lehr {

enum class WeightFormat { Float, Int8, Int4, Ternary };

/// Integer weights lie in ±this; 0 for floats.
constexpr int largestInteger(WeightFormat format)
{
    return format == WeightFormat::Int8      ? 127
           : format == WeightFormat::Int4    ? 7
           : format == WeightFormat::Ternary ? 1
                                             : 0;
}

/// One network's parameters.
struct Weights {
    std::vector<float> values; // In Topology's order.
    /// Integer formats only, one a layer: each of its weights is exactly float(integer) * scale. Biases are free.
    std::vector<float> scales;

    bool operator==(const Weights&) const = default;
};

constexpr int noFold = -1;

/// How one network of an automatic model was trained.
struct Upbringing {
    int fold = noFold; // The rows that it did not learn from.
    double weightDecay = 0;

    bool operator==(const Upbringing&) const = default;
};

/// Networks of one topology.
struct NetworkGroup {
    Topology topology;
    std::vector<Weights> members;             // At least one.
    std::vector<Upbringing> upbringings = {}; // One a member, if they come from a race of recipes. Otherwise none.
};

/// All that prediction needs. The outputs of all its networks are averaged, after any softmax and before decoding.
struct Model {
    Encoding encoding;
    /// They differ only between their inputs and their outputs. Only an automatic model has more than one.
    std::vector<NetworkGroup> groups = std::vector<NetworkGroup>(1);
    WeightFormat format = WeightFormat::Float;
    std::optional<double> threshold = {};        // Of two classes, the second is predicted from this probability on.
    std::optional<Calibration> calibration = {}; // None if no rows validated the networks.
    std::optional<Domain> domain = {};

    /// The group that stands for the model where only one can be shown.
    [[nodiscard]] const NetworkGroup& lead() const { return groups.front(); }
    [[nodiscard]] NetworkGroup& lead() { return groups.front(); }
    [[nodiscard]] bool isRaced() const { return !lead().upbringings.empty(); }
    [[nodiscard]] bool hasInputStage() const;
    // Over all its networks.
    [[nodiscard]] std::size_t networkCount() const;
    [[nodiscard]] std::size_t weightCount() const;
    [[nodiscard]] std::size_t multiplyAddCount() const;
    [[nodiscard]] bool hasSameWeights(const Model& other) const;
};

/// A constant that an activation has learned.
struct LearnedValue {
    std::size_t layer = 0;
    std::string name;
    float value = 0;
};

/// Those of the model's first network.
[[nodiscard]] std::vector<LearnedValue> learnedValues(const Model& model);

/// The same model with its learned values written into its activations, so that each such network is a group.
[[nodiscard]] Model withConstantsFixed(const Model& model);

} // namespace lehr
