#pragma once

#include "core/data/random_sequence.h"

#include <Eigen/Dense>

#include <span>

namespace lehr {

/// Says how much is unknown at a point, from how far it lies from those that were measured. Its covariance is Matérn's
/// 5/2, with a length for each axis.
class GaussianProcess {
public:
    using Point = std::vector<double>;

    struct Belief {
        double residual = 0; // What the measured residuals nearby suggest.
        double deviation = 0;
    };

    /// Chooses the lengths, the size and the noise under which the values are likeliest. On an axis of levels, any two
    /// differ by 1.
    GaussianProcess(std::vector<Point> points, std::vector<bool> areLevels, std::span<const double> values,
                    std::vector<double> residuals, RandomSequence& random);

    [[nodiscard]] Belief at(const Point& point) const;
    /// From now on the point counts as measured, with the result that is expected there.
    void assumeMeasured(const Point& point);

private:
    [[nodiscard]] double correlation(const Point& first, const Point& second) const;
    /// Of the first so many points.
    void factorise(std::size_t count);
    /// Also sets the variance. Lower is likelier.
    double surprise(const Eigen::VectorXd& values);
    void condition();

    std::vector<Point> m_points;
    std::vector<bool> m_areLevels;
    std::vector<double> m_residuals;
    std::vector<double> m_inverseLengths;
    double m_noiseShare = 1e-3; // Of the variance.
    double m_variance = 1;
    Eigen::LLT<Eigen::MatrixXd> m_factor;
    Eigen::VectorXd m_weights;
};

} // namespace lehr
