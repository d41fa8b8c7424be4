#include "core/compute/nearest_row.h"

#include "core/compute/worker_threads.h"

#include <Eigen/Core>
#include <nanoflann.hpp>

#include <cmath>
#include <limits>

namespace lehr {
namespace {

using Points = Eigen::Map<const Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

/// The result of a search of the tree, which ends after a given number of nodes. With many inputs a tree rules out
/// almost nothing, and matrix products measure every distance far sooner.
struct ShortSearch {
    float square = std::numeric_limits<float>::infinity();
    mutable Eigen::Index stepsLeft = 0;

    bool addPoint(float distance, Eigen::Index /*point*/)
    {
        square = std::min(square, distance);
        return square > 0;
    }
    /// nanoflann asks this once for each node, and skips a node that lies further away.
    [[nodiscard]] float worstDist() const { return --stepsLeft < 0 ? -1 : square; }
    [[nodiscard]] static bool full() { return true; }
    [[nodiscard]] bool isComplete() const { return stepsLeft >= 0 || square == 0; }
};

/// Lowers `squares` to the squared distance of each of `queries` from the nearest of `points`.
void searchByProducts(const Points& points, const Eigen::VectorXf& norms, const Eigen::MatrixXf& queries,
                      Eigen::VectorXf& squares)
{
    constexpr Eigen::Index block = 256;
    // |p|² - 2 p·q + |q|² loses digits, so it only names the candidates, which are then measured properly.
    const float rounding = 2 * static_cast<float>(points.cols() + 2) * std::numeric_limits<float>::epsilon();
    const Eigen::VectorXf queryNorms = (1 - rounding) * queries.colwise().squaredNorm();
    Eigen::MatrixXf products;
    for (Eigen::Index first = 0; first < points.rows(); first += block) {
        const Eigen::Index count = std::min(block, points.rows() - first);
        products.noalias() = -2 * points.middleRows(first, count) * queries;
        for (Eigen::Index query = 0; query < queries.cols(); ++query) {
            const auto atLeast = products.col(query) + (1 - rounding) * norms.segment(first, count);
            if (atLeast.minCoeff() + queryNorms[query] >= squares[query])
                continue;
            for (Eigen::Index point = 0; point < count; ++point) {
                if (atLeast[point] + queryNorms[query] < squares[query])
                    squares[query] = std::min(
                        squares[query], (points.row(first + point).transpose() - queries.col(query)).squaredNorm());
            }
        }
    }
}

} // namespace

std::vector<double> distancesToNearest(const Samples& known, const Samples& rows, const std::stop_token& stop)
{
    std::vector<double> distances(rows.rowCount(), std::numeric_limits<double>::infinity());
    if (known.rowCount() == 0)
        return distances;
    const Points points(known.inputs.data(), known.rowCount(), known.inputWidth);
    const Points queries(rows.inputs.data(), rows.rowCount(), rows.inputWidth);
    const nanoflann::KDTreeEigenMatrixAdaptor<Points> tree(known.inputWidth, std::cref(points));
    const Eigen::VectorXf norms = points.rowwise().squaredNorm();

    const Eigen::Index parts = WorkerThreads::coreCount();
    WorkerThreads().run(static_cast<int>(parts), [&](int part) {
        constexpr std::size_t batch = 256;
        const Eigen::Index end = queries.rows() * (part + 1) / parts;
        for (Eigen::Index row = queries.rows() * part / parts; row < end && !stop.stop_requested();) {
            std::vector<Eigen::Index> unfinished;
            std::vector<float> found;
            for (; row < end && unfinished.size() < batch && !stop.stop_requested(); ++row) {
                ShortSearch search{.stepsLeft = 100 + points.rows() / 500};
                tree.index->findNeighbors(search, queries.row(row).data(), {});
                distances[row] = std::sqrt(search.square);
                if (!search.isComplete()) {
                    unfinished.push_back(row);
                    found.push_back(search.square);
                }
            }
            if (unfinished.empty())
                continue;
            Eigen::VectorXf squares = Eigen::Map<Eigen::VectorXf>(found.data(), std::ssize(found));
            searchByProducts(points, norms, queries(unfinished, Eigen::indexing::all).transpose(), squares);
            for (std::size_t query = 0; query < unfinished.size(); ++query)
                distances[unfinished[query]] = std::sqrt(squares[static_cast<Eigen::Index>(query)]);
        }
    });
    return distances;
}

} // namespace lehr
