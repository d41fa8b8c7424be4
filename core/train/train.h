#pragma once

#include "core/compute/engine_factory.h"
#include "core/model/run.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace lehr {

class Steering;

struct Progress {
    HistoryPoint point;
    double fraction = 0;               // Of the time or rounds allowed.
    std::shared_ptr<const Model> best; // Never null; a new pointer means a better network.
    int population = 0;
    std::string method; // As in TrainingSummary.
    std::vector<DeviceShare> devices;
    double weightDecay = 0; // 0 until validation has chosen it.
};

struct TrainingHooks {
    /// Called on the training thread, at most a few hundred times a second and once at the end. Keep it short.
    std::function<void(const Progress&)> onProgress;
    std::stop_token stop;
    Steering* steering = nullptr;
    /// Train on from these weights. Its layers may be narrower than the design's.
    std::shared_ptr<const Model> start;
    /// For tests, which slow devices down or break them.
    std::optional<EngineFactory> engineFactory;
    /// Leaves the run's rows, scores and baselines to the caller.
    bool skipsScores = false;
    /// Overrules the choice between the general and the specialised programs.
    std::optional<Kernels> kernels;
    /// Anneals `start` on the error of its free run, whatever the trainer.
    bool minimisesFreeRun = false;
};

/// Trains on the calling thread. Throws InputError for settings that cannot work, before any training.
/// The caller fills in the run's `name` and `data`.
[[nodiscard]] Run trainModel(const Dataset& dataset, const NetworkDesign& design, const TrainingOptions& options,
                             const TrainingHooks& hooks = {});

} // namespace lehr
