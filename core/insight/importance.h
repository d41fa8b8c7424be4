#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <stop_token>
#include <vector>

namespace lehr {

/// For each input, how much the error rises when its values are shuffled among the rows: the target's RMSE, or the
/// error rate for classes. A large table or network is judged on a sample of the rows. A stop leaves the rest 0.
[[nodiscard]] std::vector<double> permutationImportance(const Model& model, const Samples& samples, int target,
                                                        const std::stop_token& stop = {});

} // namespace lehr
