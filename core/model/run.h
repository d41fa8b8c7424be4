#pragma once

#include "core/data/run_rows.h"
#include "core/model/design.h"
#include "core/model/metrics.h"
#include "core/model/model.h"
#include "core/model/training_options.h"

#include <cstdint>
#include <string>
#include <vector>

namespace lehr {

enum class Phase {
    Preparing,  // Waiting for kernels.
    Validating, // Choosing the weight decay.
    Fitting,
    Quenching,
    Racing, // Trying recipes.
    Pretraining,
};

/// The state of a run after one round.
struct HistoryPoint {
    double seconds = 0;
    std::int64_t round = 0;
    Phase phase = Phase::Preparing;
    int reheats = 0;
    double energy = notMeasured; // Of the best network so far.
    double validationEnergy = notMeasured;
    double temperature = notMeasured;
    double spreadLow = notMeasured; // The population's energies, from the 10th to the 90th percentile.
    double spreadHigh = notMeasured;
    double accuracy = notMeasured; // Backpropagation: over the last epoch, whose loss is then both ends of the spread.
    double reconstructionError = notMeasured; // Pre-training: the mean square, for the layer that is learning.
};

struct DeviceShare {
    std::string id;
    std::string name;
    double share = 0;                // Of the evaluations so far.
    double evaluationsPerSecond = 0; // Lately.
    std::string note;                // Why it has no work, if it has none.
};

/// A recipe that an automatic run tried.
struct RecipeScore {
    std::string recipe;
    double validation = notMeasured; // Its best, in the units of energyUnitsOf().
    int members = 0;                 // Its networks in the model.
};

/// For some training rows, what the networks that did not learn from each row predict for it.
struct OutOfFold {
    RowList tableRows;
    std::vector<float> values; // [row][Encoding::predictionWidth()]
};

/// Of a model with lags that is fed its own predictions: on the first held-out rows, or else training rows.
struct FreeRunScores {
    Metrics model;
    Metrics linear;
};

/// How a run ended and what it really used.
struct TrainingSummary {
    Outcome outcome = Outcome::Finished;
    Scores scores;
    Baselines baselines;
    double seconds = 0;            // From the first step to the last, without pauses.
    double buildSeconds = 0;       // The wait for kernels before the first step.
    std::uint64_t evaluations = 0; // Passes of one network over one row.
    std::int64_t rounds = 0;
    int population = 0;
    Loss loss = Loss::Mse;
    double weightDecay = 0;
    std::string method; // A sentence: the moves that were used, and why.
    std::vector<DeviceShare> devices;
    Warnings warnings;

    // Only for an automatic run.
    std::string recipe = {};                  // A sentence: what won.
    std::vector<RecipeScore> candidates = {}; // The best first.
    std::optional<Metrics> validation = {};   // Of Run::outOfFold.

    std::optional<FreeRunScores> freeRun = {};
};

/// One training run: what was asked for, what happened, and what came of it.
struct Run {
    std::string name;
    DataOptions data;
    NetworkDesign design;
    TrainingOptions options;
    std::vector<HistoryPoint> history; // Thinned to a few thousand points.
    TrainingSummary summary;
    Model model;
    bool wasSteered = false;       // Its temperature or devices were changed while it went.
    bool wasTrainedOn = false;     // It started from an earlier run's weights.
    bool wasDistilled = false;     // It learnt from an earlier run's predictions.
    bool minimisedFreeRun = false; // Its energy is the error of a free run.
    RunRows rows;
    OutOfFold outOfFold = {};
    int number = 0;                     // From 1 in its project. It stays the same when other runs are deleted.
    std::string note = {};              // The user's.
    std::optional<double> endedAt = {}; // In seconds since 1970.
    std::string tableName = {};         // Of the table that it learnt from, without its folder.
};

/// Whether two records, perhaps from different files or under different names, are of one training.
[[nodiscard]] inline bool isSameRun(const Run& first, const Run& second)
{
    return first.summary.seconds == second.summary.seconds && first.model.hasSameWeights(second.model);
}

/// "2024-02-01", in UTC. Empty if it is not known.
[[nodiscard]] inline std::string dayOf(const Run& run)
{
    return run.endedAt ? timeText(*run.endedAt).substr(0, 10) : "";
}

} // namespace lehr
