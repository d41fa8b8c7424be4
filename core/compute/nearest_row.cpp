#include "core/compute/nearest_row.h"

#include "core/compute/worker_threads.h"

#include <Eigen/Core>
#include <nanoflann.hpp>

#include <cmath>
#include <limits>

namespace lehr {

std::vector<double> distancesToNearest(const Samples& known, const Samples& rows, const std::stop_token& stop)
{
    std::vector<double> distances(rows.rowCount(), std::numeric_limits<double>::infinity());
    if (known.rowCount() == 0)
        return distances;
    using Points = Eigen::Map<const Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;
    const Points points(known.inputs.data(), known.rowCount(), known.inputWidth);
    const nanoflann::KDTreeEigenMatrixAdaptor<Points> tree(known.inputWidth, std::cref(points));

    const std::size_t parts = WorkerThreads::coreCount();
    WorkerThreads().run(static_cast<int>(parts), [&](int part) {
        const std::size_t end = distances.size() * (part + 1) / parts;
        for (std::size_t row = distances.size() * part / parts; row < end && !stop.stop_requested(); ++row) {
            Eigen::Index nearest = 0;
            float square = std::numeric_limits<float>::infinity();
            tree.query(&rows.inputs[row * rows.inputWidth], 1, &nearest, &square);
            distances[row] = std::sqrt(square);
        }
    });
    return distances;
}

} // namespace lehr
