#pragma once

#include "core/model/prediction.h"

#include <stop_token>

namespace lehr {

/// One row for each of the table's, on whatever is fastest if the table is large. Columns are matched by name; throws
/// InputError if one is missing. Distances need the run's dataset, in the model's encoding. They can be slow, and so
/// end at a stop request. Flagging rows as outside needs the model's domain.
[[nodiscard]] Predictions applyModel(const Model& model, const Table& table, const PredictionRequest& request = {},
                                     const Dataset* trainedOn = nullptr, const std::stop_token& stop = {});

} // namespace lehr
