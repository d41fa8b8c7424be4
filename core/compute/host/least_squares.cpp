#include "core/compute/host/least_squares.h"

#include "core/compute/host/block_loss.h"
#include "core/compute/host/flush_denormals.h"
#include "core/compute/worker_threads.h"

#include <Eigen/Cholesky>

namespace lehr {

constexpr std::size_t jacobianRows = 256; // A block of the Jacobian stays in a core's own cache.

/// One thread's part of the normal equations. The curvature only steers the step, so float is enough for it.
struct NormalPart {
    explicit NormalPart(const Topology& topology)
        : pass(topology)
    {
    }

    BatchPass pass;
    Eigen::MatrixXf jacobian;
    Eigen::MatrixXf curvature; // Its lower triangle.
    Eigen::VectorXd gradient;
};

class LeastSquares::Solver {
public:
    Solver(const Problem& problem, std::vector<float> start, double decay, int threadCount)
        : weights(std::move(start))
        , m_problem(problem)
        , m_rowCount(problem.table->rowCount)
        , m_parts(std::min<std::size_t>(threadCount, (m_rowCount + jacobianRows - 1) / jacobianRows),
                  NormalPart(problem.topology))
        , m_isDecayed(Eigen::ArrayXf::Map(problem.topology.decayMask().data(), std::ssize(weights)).cast<double>())
        , m_summedDecay(decay * static_cast<double>(m_rowCount) * problem.topology.outputCount())
        , m_emphasis(Block::Ones(static_cast<Eigen::Index>(m_rowCount), problem.topology.outputCount()))
    {
        m_errors = errorsOf(weights);
    }

    bool iterate(const std::stop_token& stop)
    {
        [[maybe_unused]] const FlushDenormals flush;
        if (m_problem.loss == Loss::Max)
            emphasiseWorstRows();
        Eigen::MatrixXd curvature;
        Eigen::VectorXd gradient;
        formEquations(curvature, gradient, stop);
        const double cost = costOf(weights, m_errors);
        const double unit = curvature.diagonal().mean();

        for (double growth = 2; damping < 1e6 && std::isfinite(unit + cost) && !stop.stop_requested(); growth *= 2) {
            Eigen::MatrixXd damped = curvature;
            damped.diagonal().array() += damping * unit;
            if (const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(damped); factors.info() == Eigen::Success) {
                const Eigen::VectorXd step = -factors.solve(gradient);
                std::vector<float> trial = weights;
                Eigen::VectorXf::Map(trial.data(), step.size()) += step.cast<float>();
                Block errors = errorsOf(trial);
                const double gain = (cost - costOf(trial, errors)) / step.dot(damping * unit * step - gradient);
                if (gain > 0) {
                    weights = std::move(trial);
                    m_errors = std::move(errors);
                    damping =
                        std::max(damping * std::max(1.0 / 3, 1 - std::pow(2 * gain - 1, 3)), 1e-12); // Nielsen's rule.
                    return true;
                }
            }
            damping *= growth;
        }
        return false;
    }

    [[nodiscard]] double energy() const
    {
        const auto scored = m_errors.topRows(m_problem.scoredRows).cast<double>();
        return m_problem.loss == Loss::Max ? scored.abs().maxCoeff<Eigen::PropagateNaN>() : scored.square().mean();
    }

    [[nodiscard]] double squaredWeights(const std::vector<float>& values) const
    {
        return (m_isDecayed * Eigen::ArrayXf::Map(values.data(), m_isDecayed.size()).cast<double>().square()).sum();
    }

    std::vector<float> weights;
    double damping = 1e-4; // Relative to the mean curvature.
    std::uint64_t evaluations = 0;

private:
    /// Each part takes the same blocks every time, so that the sums have a fixed order.
    void forEachBlock(const std::function<void(NormalPart&, std::size_t, const TableRows&)>& job)
    {
        m_threads.run(static_cast<int>(m_parts.size()), [&](int part) {
            [[maybe_unused]] const FlushDenormals flush;
            for (std::size_t first = part * jacobianRows; first < m_rowCount; first += m_parts.size() * jacobianRows)
                job(m_parts[part], first, TableRows(m_problem, first, std::min(jacobianRows, m_rowCount - first)));
        });
        evaluations += m_rowCount;
    }

    Block errorsOf(const std::vector<float>& values)
    {
        Block errors(m_emphasis.rows(), m_emphasis.cols());
        forEachBlock([&](NormalPart& part, std::size_t first, const TableRows& rows) {
            errors.middleRows(first, rows.inputs.rows()) = part.pass.forward(values, rows.inputs) - rows.targets;
        });
        return errors;
    }

    [[nodiscard]] double costOf(const std::vector<float>& values, const Block& errors) const
    {
        return (m_emphasis * errors).cast<double>().square().sum() + m_summedDecay * squaredWeights(values);
    }

    void emphasiseWorstRows()
    {
        m_emphasis *= (m_errors.abs() / (m_errors.abs().maxCoeff() + 1e-30F) + 1e-3F).sqrt().sqrt();
        m_emphasis = (m_emphasis / std::sqrt(m_emphasis.square().mean())).max(1e-2F);
    }

    void addBlock(NormalPart& part, std::size_t first, const TableRows& rows) const
    {
        const Topology& topology = m_problem.topology;
        const Eigen::Index count = rows.inputs.rows();
        part.pass.forward(weights, rows.inputs, true);
        part.jacobian.resize(count, m_isDecayed.size());
        for (int output = 0; output < topology.outputCount(); ++output) {
            Block seed = Block::Zero(count, topology.outputCount());
            seed.col(output) = m_emphasis.col(output).segment(first, count);
            part.pass.backward(weights, seed);
            part.pass.rowGradients(rows.inputs, part.jacobian);
            const Eigen::VectorXf errors = seed.col(output) * m_errors.col(output).segment(first, count);
            part.curvature.selfadjointView<Eigen::Lower>().rankUpdate(part.jacobian.transpose());
            part.gradient += Eigen::VectorXf(part.jacobian.transpose() * errors).cast<double>();
        }
    }

    void formEquations(Eigen::MatrixXd& curvature, Eigen::VectorXd& gradient, const std::stop_token& stop)
    {
        const Eigen::Index size = m_isDecayed.size();
        for (NormalPart& part : m_parts) {
            part.curvature.setZero(size, size);
            part.gradient.setZero(size);
        }
        forEachBlock([&](NormalPart& part, std::size_t first, const TableRows& rows) {
            if (!stop.stop_requested())
                addBlock(part, first, rows);
        });
        curvature = (m_summedDecay * m_isDecayed).matrix().asDiagonal();
        gradient = m_summedDecay * m_isDecayed * Eigen::ArrayXf::Map(weights.data(), size).cast<double>();
        for (const NormalPart& part : m_parts) {
            curvature += part.curvature.cast<double>();
            gradient += part.gradient;
        }
    }

    Problem m_problem;
    std::size_t m_rowCount;
    std::vector<NormalPart> m_parts;
    WorkerThreads m_threads;
    Eigen::ArrayXd m_isDecayed;
    double m_summedDecay;
    Block m_emphasis; // The root of each error's weight in the cost.
    Block m_errors;
};

double LeastSquares::bytesNeeded(const Topology& topology, int threadCount)
{
    const auto size = static_cast<double>(topology.weightCount());
    return size * size * (2 * sizeof(double) + threadCount * sizeof(float));
}

double LeastSquares::iterationCost(const Problem& problem, int threadCount)
{
    const auto size = static_cast<double>(problem.topology.weightCount());
    const double errors = static_cast<double>(problem.table->rowCount) * problem.topology.outputCount();
    const double threads =
        std::min<double>(threadCount, std::ceil(static_cast<double>(problem.table->rowCount) / jacobianRows));
    return size * size * (errors / threads + size);
}

LeastSquares::LeastSquares(const Problem& problem, std::vector<float> weights, double decay, int threadCount)
    : m_solver(std::make_unique<Solver>(problem, std::move(weights), decay, threadCount))
{
}

LeastSquares::~LeastSquares() = default;

bool LeastSquares::iterate(const std::stop_token& stop)
{
    return m_solver->iterate(stop);
}

const std::vector<float>& LeastSquares::weights() const
{
    return m_solver->weights;
}

double LeastSquares::damping() const
{
    return m_solver->damping;
}

std::uint64_t LeastSquares::evaluations() const
{
    return m_solver->evaluations;
}

double LeastSquares::energy() const
{
    return m_solver->energy();
}

double LeastSquares::squaredWeights() const
{
    return m_solver->squaredWeights(m_solver->weights);
}

} // namespace lehr
