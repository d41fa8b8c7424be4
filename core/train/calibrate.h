#pragma once

#include "core/data/dataset.h"
#include "core/model/run.h"

namespace lehr {

/// Gives the run's model its calibration, from the errors of networks on the folds that they did not learn from, unless
/// those are too few or not finite. A run that has no out-of-fold predictions gets theirs.
void calibrate(Run& run, const Dataset& dataset, std::vector<NetworkGroup> validators);

} // namespace lehr
