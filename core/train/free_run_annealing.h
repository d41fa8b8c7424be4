#pragma once

#include "core/train/plan.h"

namespace lehr {

/// Anneals a trained model with lags on the error of its free run over the training rows. The dataset must outlive the
/// plan. Throws InputError for a model that it cannot change.
[[nodiscard]] Plan planFreeRunAnnealing(const Dataset& dataset, const Model& start);

} // namespace lehr
