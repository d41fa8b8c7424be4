#pragma once

#include "core/train/method.h"

namespace lehr {

struct Stage {
    Problem problem;
    std::function<std::unique_ptr<Method>(RunContext&)> makeMethod;
    double budgetEnd = 1; // The part of the run's budget by which it must be over.
    bool usesDevices = true;
    bool trainsOn = false; // From what the stage before it found.
};

/// How a run will go.
struct Plan {
    Loss loss = Loss::Mse;
    std::vector<Stage> stages;
    std::string method; // TrainingSummary::method
    Warnings warnings;
};

/// Throws InputError for settings that cannot work together.
[[nodiscard]] Plan makePlan(const Dataset& dataset, const Topology& topology, const TrainingOptions& options,
                            std::optional<Kernels> kernels = {});

} // namespace lehr
