#pragma once

#include "core/train/plan.h"

namespace lehr {

/// The evolve trainer: the host breeds a population by CoSyNE, the devices score it, and a round is a generation.
/// Adds its stage to the plan. Throws InputError.
void planEvolution(Plan& plan, const Problem& problem, const TrainingOptions& options);

} // namespace lehr
