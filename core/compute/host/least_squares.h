#pragma once

#include "core/compute/problem.h"

#include <memory>
#include <span>
#include <stop_token>

namespace lehr {

/// Levenberg-Marquardt on the host's cores, over all of a problem's rows. For Loss::Max it reweights the rows towards
/// the worst (Lawson's method); otherwise it minimises the squared error.
class LeastSquares {
public:
    [[nodiscard]] static double bytesNeeded(const Topology& topology, int threadCount);
    /// The time of one iteration, in multiply-adds of one core in the guided kernel.
    [[nodiscard]] static double iterationCost(const Problem& problem, int threadCount);

    /// The energy gains `decay` times the sum of the squared weights.
    LeastSquares(const Problem& problem, std::vector<float> weights, double decay, int threadCount);
    ~LeastSquares();

    /// False if no step helps any more, or at a stop request.
    bool iterate(const std::stop_token& stop);

    [[nodiscard]] const std::vector<float>& weights() const;
    [[nodiscard]] double damping() const;
    [[nodiscard]] std::uint64_t evaluations() const;
    /// The problem's own loss over its scored rows, and the sum of the squared weights: what chains are ranked by.
    [[nodiscard]] double energy() const;
    [[nodiscard]] double squaredWeights() const;

private:
    class Solver;
    std::unique_ptr<Solver> m_solver;
};

} // namespace lehr
