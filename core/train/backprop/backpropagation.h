#pragma once

#include "core/train/plan.h"

namespace lehr {

/// The sgd and adam trainers: one network learns from shuffled batches, and a round is an epoch.
/// Adds their stage to the plan. Throws InputError.
void planBackpropagation(Plan& plan, const Samples& samples, const Topology& topology, const TrainingOptions& options);

} // namespace lehr
