#pragma once

#include "core/model/design.h"
#include "core/train/method.h"

namespace lehr {

class Race;

struct Stage {
    Problem problem;
    std::function<std::unique_ptr<Method>(RunContext&)> makeMethod;
    double budgetEnd = 1; // The part of the run's budget by which it must be over.
    bool usesDevices = true;
    bool trainsOn = false;         // From what the stage before it found.
    bool isAnotherProblem = false; // Than that of the stage before it, in more than its moves.
};

/// How a run will go.
struct Plan {
    Loss loss = Loss::Mse;
    std::vector<Stage> stages;
    std::shared_ptr<Race> race; // If there is one, it decides each stage as the one before ends.
    std::string method;         // TrainingSummary::method
    Warnings warnings;
};

/// Throws InputError for settings that cannot work together. `start` is the model to train on from, if any.
[[nodiscard]] Plan makePlan(const Dataset& dataset, const NetworkDesign& design, const TrainingOptions& options,
                            const Model* start, std::optional<Kernels> kernels = {});

} // namespace lehr
