#pragma once

#include "core/data/dataset.h"

namespace lehr {

/// Gives the training rows the weights that the options ask for, if any. Throws InputError.
void weighRows(Dataset& dataset, const DataOptions& options);

} // namespace lehr
