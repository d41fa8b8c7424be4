#pragma once

#include "core/train/plan.h"

namespace lehr {

/// Puts a stage before the plan's others, which trains each hidden layer in turn as a restricted Boltzmann machine, on
/// the training rows and the rows without a target. Every network then starts with those layers. The dataset must
/// outlive the plan. Throws InputError.
void planPretraining(Plan& plan, const Dataset& dataset, const TrainingOptions& options);

} // namespace lehr
