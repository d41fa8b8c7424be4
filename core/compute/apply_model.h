#pragma once

#include "core/model/prediction.h"

#include <stop_token>

namespace lehr {

/// One row for each of the table's, on whatever is fastest if the table is large. Columns are matched by name; throws
/// InputError if one is missing. Given the run's dataset, in the model's encoding, it also finds each row's distance to
/// the nearest training row, which can be slow, and so ends at a stop request.
[[nodiscard]] Predictions applyModel(const Model& model, const Table& table, const Dataset* trainedOn = nullptr,
                                     const std::stop_token& stop = {});

} // namespace lehr
