#include "core/optimise/gaussian_process.h"

#include "core/train/starting_weights.h"

namespace lehr {

GaussianProcess::GaussianProcess(std::vector<Point> points, std::vector<bool> areLevels, std::span<const double> values,
                                 std::vector<double> residuals, RandomSequence& random)
    : m_points(std::move(points))
    , m_areLevels(std::move(areLevels))
    , m_residuals(std::move(residuals))
{
    constexpr std::size_t mostFittedPoints = 100;
    const std::size_t axes = m_areLevels.size();
    const double usual = 3 / std::sqrt(static_cast<double>(axes));
    m_inverseLengths.assign(axes, usual);
    Eigen::VectorXd centred =
        Eigen::VectorXd::Map(values.data(), static_cast<Eigen::Index>(std::min(values.size(), mostFittedPoints)));
    centred.array() -= centred.mean();
    // A few points cannot settle many lengths, so each is drawn towards the usual one.
    const auto cost = [&] {
        double sum = surprise(centred);
        for (const double inverse : m_inverseLengths)
            sum += std::pow(std::log(inverse / usual), 2) / 2;
        return sum;
    };

    double least = cost();
    for (std::size_t turn = 0, turns = std::clamp<std::size_t>(6000 / axes, 20, 400); turn < turns; ++turn) {
        const auto before = std::pair(m_inverseLengths, m_noiseShare);
        const double factor = std::exp(0.5 * drawNormal(random));
        if (turn % 4 == 0)
            m_noiseShare = std::clamp(m_noiseShare * std::pow(factor, 4), 1e-7, 10.0);
        else if (turn % 4 == 1)
            std::ranges::for_each(m_inverseLengths, [factor](double& inverse) { inverse *= factor; });
        else
            m_inverseLengths[random.below(axes)] *= factor;
        if (const double trial = cost(); trial < least)
            least = trial;
        else
            std::tie(m_inverseLengths, m_noiseShare) = before;
    }
    surprise(centred);
    condition();
}

double GaussianProcess::correlation(const Point& first, const Point& second) const
{
    double square = 0;
    for (std::size_t axis = 0; axis < first.size(); ++axis) {
        const double gap = m_inverseLengths[axis]
                           * (first[axis] != second[axis] && m_areLevels[axis] ? 1 : first[axis] - second[axis]);
        square += 5 * gap * gap;
    }
    const double distance = std::sqrt(square);
    return (1 + distance + square / 3) * std::exp(-distance);
}

void GaussianProcess::factorise(std::size_t count)
{
    const auto size = static_cast<Eigen::Index>(count);
    m_factor.compute(Eigen::MatrixXd::NullaryExpr(size, size, [this](Eigen::Index row, Eigen::Index column) {
        return row == column ? 1 + m_noiseShare : row > column ? correlation(m_points[row], m_points[column]) : 0;
    }));
}

double GaussianProcess::surprise(const Eigen::VectorXd& values)
{
    factorise(values.size());
    const auto count = static_cast<double>(values.size());
    m_variance = m_factor.matrixL().solve(values).squaredNorm() / count + 1e-12;
    return count / 2 * std::log(m_variance) + m_factor.matrixLLT().diagonal().array().log().sum();
}

void GaussianProcess::condition()
{
    factorise(m_points.size());
    m_weights = m_factor.solve(Eigen::VectorXd::Map(m_residuals.data(), std::ssize(m_residuals)));
}

GaussianProcess::Belief GaussianProcess::at(const Point& point) const
{
    const Eigen::VectorXd nearness = Eigen::VectorXd::NullaryExpr(
        m_weights.size(), [&](Eigen::Index index) { return correlation(point, m_points[index]); });
    return {nearness.dot(m_weights),
            std::sqrt(m_variance * std::max(1 - m_factor.matrixL().solve(nearness).squaredNorm(), 1e-12))};
}

void GaussianProcess::assumeMeasured(const Point& point)
{
    m_residuals.push_back(at(point).residual);
    m_points.push_back(point);
    condition();
}

} // namespace lehr
