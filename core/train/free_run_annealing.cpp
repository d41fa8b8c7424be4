#include "core/train/free_run_annealing.h"

#include "core/compute/free_run.h"
#include "core/compute/worker_threads.h"
#include "core/data/encode_table.h"

#include <Eigen/Cholesky>

#include <atomic>
#include <cmath>

namespace lehr {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t stretchLength = 200; // Long enough to drift, and short enough that many run side by side.
constexpr std::size_t mostStretches = 40;
constexpr double firstTemperature = 0.03; // As a share of the energy.
constexpr double lastTemperature = 1e-4;

/// Whole stretches from all over the training rows.
std::vector<bool> rowsToRunOn(const Dataset& dataset, const Timeline& timeline)
{
    std::vector<bool> isWanted(timeline.rows().size());
    for (const std::uint32_t row : dataset.training.tableRows)
        isWanted[row] = true;
    const std::size_t stride = dataset.training.rowCount() / (stretchLength * mostStretches) + 1;
    for (std::size_t count = 0; const std::uint32_t row : timeline.rows())
        isWanted[row] = isWanted[row] && count++ / stretchLength % stride == 0;
    return isWanted;
}

/// Each round tries the weights along some random directions, and proposes the least-squares step among those, plus
/// thermal noise. That needs no gradient through time. The Metropolis rule accepts or rejects the proposal.
class FreeRunAnnealing : public Method {
public:
    FreeRunAnnealing(RunContext& run, const Dataset& dataset)
        : m_run(run)
        , m_match(matchColumns(*dataset.table, dataset.encoding, TargetUse::Require))
        , m_freeRun(dataset.encoding, m_match, rowsToRunOn(dataset, *m_match.timeline), stretchLength)
        , m_groups(run.best.model()->groups)
        , m_weightCount(static_cast<Eigen::Index>(run.best.model()->weightCount()))
        , m_targets(encodeRows({.targets = m_match.targets}, {.targets = dataset.encoding.targets}, m_freeRun.rows(),
                               RangeCheck::Off)
                        .samples.targets)
        , m_residuals(residualsOf(m_groups))
    {
        run.best.adopt(m_groups, energyOf(m_residuals));
    }

    void advance(HistoryPoint& point) override
    {
        const double progress = std::clamp((m_run.budget.plannedFraction() - m_heatedAt) / (1 - m_heatedAt), 0.0, 1.0);
        const double temperature = m_startTemperature * std::pow(lastTemperature / m_startTemperature, progress);
        const MatrixXd directions = drawDirections();
        const MatrixXd slopes = slopesAlong(directions);
        if (!m_run.isInterrupted())
            move(directions, slopes, temperature);
        if (energyOf(m_residuals) < m_run.best.energy())
            m_run.best.adopt(m_groups, energyOf(m_residuals));
        m_run.budget.countRounds(1);
        point.phase = Phase::Fitting;
        point.temperature = temperature;
        point.spreadLow = point.spreadHigh = energyOf(m_residuals);
    }

    [[nodiscard]] bool isFinished() const override { return false; }
    [[nodiscard]] int population() const override { return 1; }
    void reheat() override { setTemperature(firstTemperature); }
    void setTemperature(double temperature) override
    {
        m_startTemperature = temperature;
        m_heatedAt = std::min(m_run.budget.plannedFraction(), 0.99);
    }

private:
    [[nodiscard]] static double energyOf(const VectorXd& residuals)
    {
        return residuals.squaredNorm() / static_cast<double>(residuals.size());
    }

    /// A run that is far off, or has overflowed, counts as ten standard deviations off.
    [[nodiscard]] VectorXd residualsOf(const std::vector<NetworkGroup>& groups) const
    {
        const std::vector<float> outputs = m_freeRun.outputs(groups, m_run.stop);
        VectorXd residuals(m_targets.size());
        for (Eigen::Index cell = 0; cell < residuals.size(); ++cell)
            residuals(cell) = std::fmax(std::fmin(outputs[cell] - m_targets[cell], 10), -10);
        return residuals;
    }

    [[nodiscard]] std::vector<NetworkGroup> movedBy(const VectorXd& step) const
    {
        std::vector<NetworkGroup> groups = m_groups;
        for (Eigen::Index index = 0; NetworkGroup & group : groups) {
            for (Weights& member : group.members) {
                for (float& weight : member.values)
                    weight += static_cast<float>(step(index++));
            }
        }
        return groups;
    }

    /// Each has a length of about 1. A large model gets fewer, so that a round stays short.
    MatrixXd drawDirections()
    {
        const Eigen::Index count = std::min(m_weightCount, std::clamp<Eigen::Index>(400'000 / m_weightCount, 8, 96));
        const double size = 1 / std::sqrt(static_cast<double>(m_weightCount));
        MatrixXd directions(m_weightCount, count);
        for (double& part : directions.reshaped())
            part = m_run.random.below(2) == 0 ? size : -size;
        return directions;
    }

    MatrixXd slopesAlong(const MatrixXd& directions)
    {
        constexpr double probe = 1e-3;
        MatrixXd slopes = MatrixXd::Zero(m_residuals.size(), directions.cols());
        std::atomic<Eigen::Index> next = 0;
        m_threads.run(WorkerThreads::coreCount(), [&](int) {
            for (Eigen::Index column = next++; column < directions.cols() && !m_run.isInterrupted(); column = next++)
                slopes.col(column) = (residualsOf(movedBy(probe * directions.col(column))) - m_residuals) / probe;
        });
        return slopes;
    }

    /// A rejected proposal is followed by a shorter one.
    void move(const MatrixXd& directions, const MatrixXd& slopes, double temperature)
    {
        const MatrixXd curvature = slopes.transpose() * slopes;
        const VectorXd pull = slopes.transpose() * m_residuals;
        const double heat = temperature * m_residuals.squaredNorm();
        for (int attempt = 0; attempt < 8; ++attempt, m_damping = std::min(6 * m_damping, 1e3)) {
            MatrixXd system = curvature;
            system.diagonal().array() += m_damping * curvature.diagonal().mean() + 1e-30;
            const Eigen::LLT<MatrixXd> factors(system);
            VectorXd noise(directions.cols()); // It adds about `heat` to the sum of squares.
            for (double& part : noise)
                part = (2 * m_run.random.uniform() - 1) * std::sqrt(3 * heat / static_cast<double>(noise.size()));
            std::vector<NetworkGroup> groups =
                movedBy(directions * (factors.matrixU().solve(noise) - factors.solve(pull)));
            VectorXd residuals = residualsOf(groups);
            if (residuals.squaredNorm() < m_residuals.squaredNorm() - heat * std::log(1 - m_run.random.uniform())) {
                m_groups = std::move(groups);
                m_residuals = std::move(residuals);
                m_damping = std::max(m_damping / 4, leastDamping);
                return;
            }
        }
    }

    static constexpr double leastDamping = 1e-4; // Longer steps fit the noise of the training rows.

    RunContext& m_run;
    ColumnMatch m_match;
    FreeRun m_freeRun;
    std::vector<NetworkGroup> m_groups;
    Eigen::Index m_weightCount;
    std::vector<float> m_targets;
    VectorXd m_residuals;
    WorkerThreads m_threads;
    double m_damping = 0.1;
    double m_startTemperature = firstTemperature;
    double m_heatedAt = 0; // The share of the budget that was used by then.
};

} // namespace

Plan planFreeRunAnnealing(const Dataset& dataset, const Model& start)
{
    if (!start.encoding.lookback)
        throw InputError("Only a model with lags can run freely. Set --lags, and train it first.");
    if (start.encoding.task == Task::Classification || start.format != WeightFormat::Float)
        throw InputError("Only a model of numbers, with float weights, can be trained on its free run.");
    return {.stages = {{.problem = {.topology = start.lead().topology},
                        .makeMethod =
                            [&dataset](RunContext& run) { return std::make_unique<FreeRunAnnealing>(run, dataset); },
                        .usesDevices = false}},
            .method = "Annealing on the error of the free run, with least-squares moves along random directions, on "
                      "the processor."};
}

} // namespace lehr
