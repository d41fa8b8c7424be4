#include "core/data/row_clusters.h"

#include <Eigen/Dense>

namespace lehr {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

constexpr Index mostClusters = 40;
constexpr std::size_t fewestMembers = 5;

/// The points are columns, in random order.
std::vector<std::vector<std::size_t>> kMeans(const MatrixXd& points, Index count)
{
    MatrixXd centres = points.leftCols(count);
    std::vector<std::vector<std::size_t>> members;
    for (int turn = 0; turn < 8; ++turn) {
        members.assign(count, {});
        const MatrixXd distances =
            (-2 * centres.transpose() * points).colwise() + centres.colwise().squaredNorm().transpose();
        for (Index point = 0, nearest = 0; point < points.cols(); ++point) {
            distances.col(point).minCoeff(&nearest);
            members[nearest].push_back(point);
        }
        for (Index cluster = 0; cluster < count; ++cluster) {
            if (!members[cluster].empty())
                centres.col(cluster) = points(Eigen::indexing::all, members[cluster]).rowwise().mean();
        }
    }
    std::erase_if(members, [](const auto& own) { return own.size() < fewestMembers; });
    std::ranges::stable_sort(members, std::greater(), &std::vector<std::size_t>::size);
    return members;
}

} // namespace

Clustering clusterPoints(std::span<const double> coordinates, std::size_t width)
{
    if (coordinates.empty())
        return {};
    const auto size = static_cast<Index>(width);
    const MatrixXd points = MatrixXd::Map(coordinates.data(), size, std::ssize(coordinates) / size);
    const Eigen::ArrayXd variances =
        (points.colwise() - points.rowwise().mean()).array().square().rowwise().mean() + 1e-6;
    Clustering result{
        {},
        kMeans(variances.rsqrt().matrix().asDiagonal() * points,
               std::clamp<Index>(points.cols() / (10 + 5 * size), 1, std::min(mostClusters, 10'000 / (size * size))))};

    std::vector<MatrixXd> scatters;
    MatrixXd pooled = MatrixXd::Zero(size, size);
    for (const std::vector<std::size_t>& own : result.members) {
        MatrixXd offsets = points(Eigen::indexing::all, own);
        const Eigen::VectorXf centre = offsets.rowwise().mean().cast<float>();
        offsets.colwise() -= centre.cast<double>();
        pooled += scatters.emplace_back(offsets * offsets.transpose()) / static_cast<double>(points.cols());
        result.clusters.push_back({{centre.begin(), centre.end()}});
    }
    // A few rows cannot settle a covariance, so each cluster borrows some from all.
    const auto borrowed = static_cast<double>(size + 2);
    for (std::size_t index = 0; index < scatters.size(); ++index) {
        MatrixXd covariance =
            (scatters[index] + borrowed * pooled) / (static_cast<double>(result.members[index].size()) + borrowed);
        covariance.diagonal() += (1e-4 * variances).matrix();
        const MatrixXd whitening = covariance.llt().matrixL().solve(MatrixXd::Identity(size, size));
        for (Index row = 0; row < size; ++row) {
            for (Index column = 0; column <= row; ++column)
                result.clusters[index].whitening.push_back(static_cast<float>(whitening(row, column)));
        }
    }
    return result;
}

} // namespace lehr
