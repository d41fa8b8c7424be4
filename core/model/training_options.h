#pragma once

#include "core/model/loss.h"
#include "core/model/model.h"
#include "core/model/topology.h"

#include <cstdint>
#include <optional>
#include <string>

namespace lehr {

enum class Trainer { Anneal, Classic, LevenbergMarquardt, Adam, Sgd, Evolve };
enum class Moves { Automatic, Guided, Blind };
enum class Initialisation { Scaled, Uniform, Orthonormal, Rbm };
enum class Schedule { Cosine, Step, Constant };

constexpr bool isBackpropagation(Trainer trainer)
{
    return trainer == Trainer::Adam || trainer == Trainer::Sgd;
}

constexpr int maximumPopulation = 1'000'000;
constexpr int maximumAverage = 100;
constexpr double defaultSeconds = 10;

/// One set of options for every trainer. What is unset, the trainer chooses.
struct TrainingOptions {
    Trainer trainer = Trainer::Anneal;
    Moves moves = Moves::Automatic;
    std::optional<Loss> loss; // Unset: mse, or cross-entropy where the network ends in a softmax.
    WeightFormat weights = WeightFormat::Float;
    Initialisation initialisation = Initialisation::Scaled;
    std::optional<double> weightDecay; // On the summed loss. Unset: chosen by cross-validation. 0: off.
    std::optional<int> average;        // Networks in the saved model. Unset: one, unless the model is automatic.

    std::optional<int> population; // Chains; for classic, candidates a round.
    std::optional<double> startTemperature;
    std::optional<double> stopTemperature;
    std::optional<double> cooling; // The factor by which a round lowers the temperature.
    std::optional<int> reheats;    // Passes from the start to the stop temperature.
    std::optional<double> weightRange;
    std::optional<int> stepsPerRound; // If set, a round is this many steps, and only Loss::Max still quenches.
    std::optional<int> coefficients;  // Evolve this many of the weights' cosine transform, in place of the weights.

    // For backpropagation, where a round is an epoch.
    std::optional<double> learningRate; // At the start.
    Schedule schedule = Schedule::Cosine;
    int batch = 64;        // Rows a step, over all devices together.
    double momentum = 0.9; // For Adam, the memory of the gradient's running mean.
    double l1 = 0;         // On the summed loss, as the weight decay is.
    bool shuffle = true;   // Before each epoch.

    // The run ends at the first of these that is met; with none, at convergence or after defaultSeconds.
    std::optional<double> seconds;
    std::optional<std::int64_t> rounds;
    std::optional<double> stopError; // Training RMSE; the worst error for Loss::Max; 1 - accuracy for classes.

    std::string devices = "all"; // all, gpu, cpu, host, or ids with commas between.
    std::uint64_t seed = 1;

    bool operator==(const TrainingOptions&) const = default;
};

[[nodiscard]] inline Loss lossOf(const TrainingOptions& options, const Topology& topology)
{
    return options.loss.value_or(topology.softmax ? Loss::CrossEntropy : Loss::Mse);
}

} // namespace lehr
