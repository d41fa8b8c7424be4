#pragma once

#include "core/data/dataset.h"

#include <stop_token>
#include <vector>

namespace lehr {

/// For each of `rows`, the Euclidean distance between its inputs and those of the nearest of the `known` rows.
/// Encoded numbers are in standard deviations, and a different category adds 2 to the square.
/// After a stop request the remaining distances are infinite.
[[nodiscard]] std::vector<double> distancesToNearest(const Samples& known, const Samples& rows,
                                                     const std::stop_token& stop = {});

} // namespace lehr
