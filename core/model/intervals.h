#pragma once

#include "core/model/model.h"

// The one definition of a prediction interval. Prediction computes it, and the exports print it.
namespace lehr {

/// The probability of the intervals that are drawn and scored without being asked for.
constexpr double usualProbability = 0.9;

/// Why the model has no interval of this probability, as sentences. Empty if it has one.
[[nodiscard]] std::string intervalObstacle(const Model& model, double probability);

/// A number that follows from the networks' outputs. Its tape's variables are picked from one list: the mean of each
/// output neuron, then each one's variance among the networks, and then the logarithm of each target's noise.
struct OutputRule {
    std::string name;
    Tape tape;
    std::vector<int> variables;
};

/// For numbers, each target's low and high end in turn. Throws InputError if there is an obstacle.
[[nodiscard]] std::vector<OutputRule> intervalEnds(const Model& model, double probability);

/// For classes: the set has each class with at least this probability, and always the likeliest. Throws likewise.
[[nodiscard]] double leastProbabilityInSet(const Model& model, double probability);

[[nodiscard]] NetworkGroup noiseNetwork(const Calibration& calibration);

} // namespace lehr
