#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

namespace lehr {

/// A model with no hidden layer: least squares, or for classes logistic regression with a mild weight decay.
/// A large table is fitted on a sample of its training rows, so that this takes about a second at most.
[[nodiscard]] Model fitLinearModel(const Dataset& dataset);

} // namespace lehr
