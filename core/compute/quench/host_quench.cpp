#include "core/compute/host/block_loss.h"
#include "core/compute/host/flush_denormals.h"
#include "core/compute/quench/eigenbases.h"
#include "core/compute/quench/quench_engine.h"
#include "core/compute/worker_threads.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <utility>

namespace lehr {
namespace {

using Eigen::MatrixXf;
using Eigen::VectorXf;

constexpr std::size_t quenchBlockRows = 256; // A block of the Jacobian stays in a core's own cache.

int hostDampings()
{
    return std::clamp(WorkerThreads::coreCount(), 2, 3);
}

/// What one thread sums, and works with.
struct QuenchPart {
    BatchPass pass;
    MatrixXf jacobian;
    MatrixXf curvature; // Its lower triangle.
    VectorXf block;
    VectorXf sum;
};

class HostQuenchEngine final : public QuenchEngine {
public:
    explicit HostQuenchEngine(const Problem& problem)
        : m_problem(problem)
        , m_size(static_cast<Eigen::Index>(problem.topology.weightCount()))
        , m_rowCount(problem.table->rowCount)
        , m_outputs(problem.topology.outputCount())
        , m_parts(
              std::min<std::size_t>(WorkerThreads::coreCount(), (m_rowCount + quenchBlockRows - 1) / quenchBlockRows),
              {BatchPass(problem.topology)})
    {
    }

    [[nodiscard]] QuenchCosts costs() const override
    {
        const auto size = static_cast<double>(m_size);
        const auto threads = static_cast<double>(m_parts.size());
        const double rows = static_cast<double>(m_rowCount) / threads;
        QuenchCosts costs{.dampings = hostDampings(),
                          .batchRows =
                              std::min(m_rowCount, quenchBlockRows * std::clamp<std::size_t>(m_parts.size(), 4, 8))};
        if (isLeastSquares(m_problem) && hostMatrixBytes(m_problem.topology) <= mostMatrixBytes)
            costs.iteration = size * size * (0.3 * rows * m_outputs + 0.2 * size) + 50 * size * rows + 2e6;
        if (hasEigenbases(m_problem.topology))
            costs.step =
                size * (4 * static_cast<double>(costs.batchRows) / std::min(threads, 8.0) + 4 * std::sqrt(size)) + 5e5;
        return costs;
    }

    [[nodiscard]] QuenchScore measure(std::span<const float> weights, int fold) override
    {
        return scoreOf(weights, fold, m_problem.scoredRows);
    }

    [[nodiscard]] std::vector<float> moments(const QuenchStart& start, Deltas deltas) override
    {
        const VectorXf sum = sumOverBlocks(
            0, std::min(m_rowCount, basisRows), static_cast<Eigen::Index>(start.bases.momentCount()),
            [&](QuenchPart& part, std::size_t, const TableRows& rows) {
                const Block& outputs = part.pass.forward(start.weights, rows.inputs, true);
                for (int pass = 0; pass < (deltas == Deltas::OfOutputs ? m_outputs : 1); ++pass) {
                    Block seeds = deltas == Deltas::OfLoss
                                      ? blockLossSlopes(m_problem, outputs, rows.targets, rows.weights)
                                      : Block::Zero(outputs.rows(), m_outputs);
                    if (deltas == Deltas::OfOutputs)
                        seeds.col(pass) = 1;
                    part.pass.backward(start.weights, outsideFold(std::move(seeds), rows, start.fold));
                    float* moment = part.sum.data();
                    forEachFactorPair(part, rows, start.bases,
                                      [&](const auto&, const MatrixXf& inputs, const MatrixXf& slopes) {
                                          for (const MatrixXf* lines : {&inputs, &slopes}) {
                                              MatrixXf::Map(moment, lines->cols(), lines->cols()).noalias() +=
                                                  lines->transpose() * *lines;
                                              moment += lines->cols() * lines->cols();
                                          }
                                      });
                }
            });
        return {sum.begin(), sum.end()};
    }

    [[nodiscard]] std::vector<QuenchTrial> tryDampings(const QuenchStart& start, const DampedSteps& steps,
                                                       const std::stop_token& stop) override
    {
        m_errors.resize(static_cast<Eigen::Index>(m_rowCount), m_outputs);
        if (m_problem.loss == Loss::Max)
            emphasiseWorstRows(start);
        std::vector<QuenchTrial> trials{
            {{start.weights.begin(), start.weights.end()}, scoreOf(start.weights, start.fold, m_rowCount)}};
        const VectorXf startSlopes = errorSlopes(start);
        const MatrixXf& curvature = formCurvature(start, stop);
        if (stop.stop_requested())
            return {};

        const float mean = curvature.diagonal().mean();
        std::vector<VectorXf> dampings(steps.factors.size());
        m_solvers.resize(dampings.size());
        m_threads.run(static_cast<int>(dampings.size()), [&](int trial) {
            [[maybe_unused]] const FlushDenormals flush;
            dampings[trial] =
                steps.decay + steps.factors[trial] * mean * (curvature.diagonal().array() / mean + 1e-6F).sqrt();
            MatrixXf damped = curvature;
            damped.diagonal() += dampings[trial];
            m_solvers[trial].compute(damped);
        });
        for (std::size_t trial = 0; trial < dampings.size(); ++trial) {
            VectorXf step = VectorXf::Zero(m_size);
            for (int turn = 0; turn <= stepCorrections; ++turn) {
                QuenchTrial& result = trials.emplace_back();
                if (m_solvers[trial].info() != Eigen::Success)
                    continue;
                const VectorXf slopes = (turn == 0 ? startSlopes : errorSlopes(start))
                                        + VectorXf::Map(steps.decaySlopes.data(), m_size)
                                        + dampings[trial].cwiseProduct(step);
                step -= m_solvers[trial].solve(slopes);
                result.weights = start.bases.moved(start.weights, {step.data(), start.weights.size()});
                result.score = scoreOf(result.weights, start.fold, m_rowCount);
            }
        }
        return trials;
    }

    [[nodiscard]] std::vector<float> descend(const QuenchStart& start, std::size_t firstRow,
                                             std::span<const FactoredRule> rules, std::vector<float>& state) override
    {
        [[maybe_unused]] const FlushDenormals flush;
        const std::size_t batch = costs().batchRows;
        std::vector<float> weights(start.weights.begin(), start.weights.end());
        auto arrays = Block::Map(state.data(), m_size, 3);
        for (const FactoredRule& rule : rules) {
            const VectorXf sum =
                gradientOf({weights, start.bases, start.fold}, firstRow, batch,
                           [&](const Block& outputs, std::size_t, const TableRows& rows) {
                               return outsideFold(blockLossSlopes(m_problem, outputs, rows.targets, rows.weights), rows,
                                                  start.fold);
                           });
            const Eigen::ArrayXf slopes = sum.array() * rule.perRow + arrays.col(2);
            arrays.col(0) = slopes + rule.meanMemory * (arrays.col(0) - slopes);
            arrays.col(1) = slopes.square() + rule.squareMemory * (arrays.col(1) - slopes.square());
            const Eigen::ArrayXf step =
                -rule.rate * (arrays.col(0) / (arrays.col(1) + 1e-36F).sqrt()).max(-rule.limit).min(rule.limit);
            arrays.col(2) += 2 * rule.decay * step;
            weights = start.bases.moved(weights, {step.data(), weights.size()});
            firstRow += batch;
        }
        return weights;
    }

private:
    using BlockJob = std::function<void(QuenchPart&, std::size_t first, const TableRows&)>;

    /// Adds up what the job adds to each part's `sum`. A part takes the same blocks every time, so the order is fixed.
    VectorXf sumOverBlocks(std::size_t start, std::size_t count, Eigen::Index length, const BlockJob& job)
    {
        const std::size_t parts = std::min(m_parts.size(), (count + quenchBlockRows - 1) / quenchBlockRows);
        m_threads.run(static_cast<int>(parts), [&](int index) {
            [[maybe_unused]] const FlushDenormals flush;
            m_parts[index].sum.setZero(length);
            for (std::size_t first = index * quenchBlockRows; first < count; first += parts * quenchBlockRows)
                job(m_parts[index], first,
                    TableRows(m_problem, (start + first) % m_rowCount, std::min(quenchBlockRows, count - first)));
        });
        VectorXf sum = VectorXf::Zero(length);
        for (const QuenchPart& part : std::span(m_parts).first(parts))
            sum += part.sum;
        return sum;
    }

    static Block outsideFold(Block values, const TableRows& rows, int fold)
    {
        if (fold != noFold)
            values.colwise() *= (rows.folds != static_cast<float>(fold)).cast<float>();
        return values;
    }

    /// The root of each error's weight in the cost, and 0 in the fold.
    [[nodiscard]] Block emphasisOf(std::size_t first, const TableRows& rows, int fold) const
    {
        const Eigen::Index count = rows.inputs.rows();
        Block emphasis = m_emphasis.size() > 0 ? Block(m_emphasis.middleRows(static_cast<Eigen::Index>(first), count))
                                               : Block::Ones(count, m_outputs);
        emphasis.colwise() *= rows.weights.col(0).sqrt();
        return outsideFold(std::move(emphasis), rows, fold);
    }

    /// Over all rows, it also keeps the errors, times their weights.
    QuenchScore scoreOf(std::span<const float> weights, int fold, std::size_t rowCount)
    {
        const bool keepsErrors = std::cmp_equal(m_errors.rows(), rowCount);
        Eigen::ArrayXf losses(rowCount);
        const VectorXf weighted =
            sumOverBlocks(0, rowCount, 1, [&](QuenchPart& part, std::size_t first, const TableRows& rows) {
                const Block& outputs = part.pass.forward(weights, rows.inputs);
                losses.segment(static_cast<Eigen::Index>(first), outputs.rows()) =
                    blockLosses(m_problem, outputs, rows.targets, rows.weights);
                if (keepsErrors) {
                    const Block emphasis = emphasisOf(first, rows, fold);
                    const Block errors = (outputs - rows.targets) * emphasis;
                    part.sum[0] += errors.square().sum() / static_cast<float>(m_outputs);
                    m_errors.middleRows(static_cast<Eigen::Index>(first), outputs.rows()) = errors * emphasis;
                }
            });
        const std::size_t scored = m_problem.scoredRows;
        const std::size_t foldSize = m_problem.table->foldSize(fold, scored);
        const auto isInFold = TableRows(m_problem, 0, scored).folds == static_cast<float>(fold);
        const double outside = combineLosses(m_problem, 0, isInFold.select(0, losses.head(scored)));
        const double inside = combineLosses(m_problem, 0, isInFold.select(losses.head(scored), 0));
        return {keepsErrors ? weighted[0] : outside, m_problem.energy(outside, scored - foldSize),
                m_problem.energy(inside, std::max<std::size_t>(foldSize, 1))};
    }

    /// Lawson's method.
    void emphasiseWorstRows(const QuenchStart& start)
    {
        const Block emphasis =
            m_emphasis.size() > 0 ? std::exchange(m_emphasis, {}) : Block::Ones(m_errors.rows(), m_outputs);
        std::ignore = scoreOf(start.weights, start.fold, m_rowCount);
        if (!m_errors.allFinite())
            return;
        m_emphasis = emphasis * (m_errors.abs() / (m_errors.abs().maxCoeff() + 1e-30F) + 1e-3F).sqrt().sqrt();
        m_emphasis = (m_emphasis / std::sqrt(m_emphasis.square().mean())).max(1e-2F);
    }

    /// In the bases. `seedsOf` gives the slopes of a block's loss against its outputs.
    template <class Seeds>
    VectorXf gradientOf(const QuenchStart& start, std::size_t firstRow, std::size_t count, const Seeds& seedsOf)
    {
        const VectorXf sum =
            sumOverBlocks(firstRow, count, m_size, [&](QuenchPart& part, std::size_t first, const TableRows& rows) {
                part.pass.backward(start.weights,
                                   seedsOf(part.pass.forward(start.weights, rows.inputs, true), first, rows));
                part.block.resize(m_size);
                part.pass.gradient(rows.inputs, {part.block.data(), start.weights.size()});
                part.sum += part.block;
            });
        return VectorXf::Map(start.bases.rotated({sum.data(), start.weights.size()}).data(), m_size);
    }

    /// J' times the errors that were last kept.
    VectorXf errorSlopes(const QuenchStart& start)
    {
        return gradientOf(start, 0, m_rowCount, [&](const Block& outputs, std::size_t first, const TableRows&) {
            return Block(m_errors.middleRows(static_cast<Eigen::Index>(first), outputs.rows()));
        });
    }

    template <class Visit>
    static void forEachFactorPair(const QuenchPart& part, const TableRows& rows, const Eigenbases& bases,
                                  const Visit& visit)
    {
        for (std::size_t index = 0; const Eigenbases::LayerAxes& layer : bases.layers()) {
            const auto [inputs, deltas] = part.pass.factors(index++, rows.inputs);
            visit(layer, MatrixXf(inputs * layer.inputs), MatrixXf(deltas * layer.deltas));
        }
    }

    const MatrixXf& formCurvature(const QuenchStart& start, const std::stop_token& stop)
    {
        for (QuenchPart& part : m_parts)
            part.curvature.setZero(m_size, m_size);
        sumOverBlocks(0, m_rowCount, 0, [&](QuenchPart& part, std::size_t first, const TableRows& rows) {
            const Block emphasis = emphasisOf(first, rows, start.fold);
            part.jacobian.resize(emphasis.rows(), m_size);
            for (int output = 0; output < m_outputs && !stop.stop_requested(); ++output) {
                if (output == 0)
                    part.pass.forward(start.weights, rows.inputs, true);
                Block seeds = Block::Zero(emphasis.rows(), m_outputs);
                seeds.col(output) = emphasis.col(output);
                part.pass.backward(start.weights, seeds);
                forEachFactorPair(part, rows, start.bases,
                                  [&](const auto& layer, const MatrixXf& inputs, const MatrixXf& deltas) {
                                      for (Eigen::Index unit = 0; unit < deltas.cols(); ++unit) {
                                          for (Eigen::Index axis = 0; axis < inputs.cols(); ++axis) {
                                              part.jacobian.col(axis + 1 < inputs.cols() ? layer.weights.at(unit, axis)
                                                                                         : layer.biases.at(unit)) =
                                                  inputs.col(axis).cwiseProduct(deltas.col(unit));
                                          }
                                      }
                                  });
                part.curvature.selfadjointView<Eigen::Lower>().rankUpdate(part.jacobian.transpose());
            }
        });
        for (const QuenchPart& part : std::span(m_parts).subspan(1))
            m_parts.front().curvature += part.curvature;
        return m_parts.front().curvature;
    }

    Problem m_problem;
    Eigen::Index m_size;
    std::size_t m_rowCount;
    int m_outputs;
    std::vector<QuenchPart> m_parts;
    WorkerThreads m_threads;
    std::vector<Eigen::LLT<MatrixXf>> m_solvers;
    Block m_emphasis; // Only for Loss::Max.
    Block m_errors;
};

} // namespace

std::unique_ptr<QuenchEngine> makeHostQuenchEngine(const Problem& problem)
{
    return std::make_unique<HostQuenchEngine>(problem);
}

double hostMatrixBytes(const Topology& topology)
{
    const auto size = static_cast<double>(topology.weightCount());
    return size * size * sizeof(float) * (WorkerThreads::coreCount() + 2 * hostDampings());
}

} // namespace lehr
