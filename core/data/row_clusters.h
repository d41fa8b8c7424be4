#pragma once

#include "core/data/domain.h"

namespace lehr {

struct Clustering {
    std::vector<RowCluster> clusters;              // The largest first.
    std::vector<std::vector<std::size_t>> members; // Each one's points.
};

/// By k-means, of points that lie end to end with so many coordinates each. No cluster is so small that it would give
/// a point away.
[[nodiscard]] Clustering clusterPoints(std::span<const double> coordinates, std::size_t width);

} // namespace lehr
