#include "core/compute/quench/eigenbases.h"
#include "core/compute/quench/quencher.h"
#include "tests/compute/engine_cases.h"
#include "tests/support/random_problem.h"

#include <Eigen/LU>
#include <gtest/gtest.h>

namespace lehr::test {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Everything is held to the reference pass and its finite differences, in bases that are not the weights' own.
class QuenchSteps : public testing::TestWithParam<EngineCase> {
protected:
    static constexpr int fold = 2;

    QuenchSteps()
    {
        problem.mayQuench = true;
        problem.kernels = Kernels::General;
        problem.scoredRows -= problem.scoredRows / 9;
        if (test.backend == Backend::Host) {
            host = makeHostQuenchEngine(problem);
            engine = host.get();
        } else {
            device = makeTestEngine(test.backend, problem);
            engine = device->quenchEngine();
        }
    }

    void SetUp() override
    {
        ASSERT_NE(engine, nullptr);
        bases.turn(engine->moments(start(), Deltas::OfLoss));
    }

    [[nodiscard]] QuenchStart start() const { return {weights, bases, fold}; }

    /// Each row's loss, or its errors. Both are 0 for the rows that are left out.
    [[nodiscard]] VectorXd byRow(std::span<const float> values, bool wantsErrors, bool inFold = false) const
    {
        ReferencePass pass(topology);
        std::vector<double> results;
        for (std::size_t row = 0; row < samples.rowCount(); ++row) {
            const auto outputs =
                pass.run(values, std::span(samples.inputs).subspan(row * samples.inputWidth, samples.inputWidth));
            const auto targets = std::span(samples.targets).subspan(row * outputs.size(), outputs.size());
            const double weight = (samples.folds[row] == fold) == inFold ? weightOf(samples, row) : 0;
            for (std::size_t output = 0; wantsErrors && output < outputs.size(); ++output)
                results.push_back(std::sqrt(weight) * (outputs[output] - targets[output]));
            if (!wantsErrors)
                results.push_back(weight * rowLoss(test.loss, test.softmax, outputs, targets));
        }
        return VectorXd::Map(results.data(), std::ssize(results));
    }

    /// The slopes of byRow() along the bases' axes.
    [[nodiscard]] MatrixXd jacobian(bool ofErrors) const
    {
        MatrixXd slopes(byRow(weights, ofErrors).size(), size);
        for (Eigen::Index index = 0; index < size; ++index) {
            std::vector<float> above = weights;
            std::vector<float> below = weights;
            above[index] += 1e-4F;
            below[index] -= 1e-4F;
            slopes.col(index) = (byRow(above, ofErrors) - byRow(below, ofErrors)) / (above[index] - below[index]);
        }
        for (auto row : slopes.rowwise()) {
            const Eigen::VectorXf own = row.cast<float>();
            row = Eigen::RowVectorXf::Map(bases.rotated({own.data(), weights.size()}).data(), size).cast<double>();
        }
        return slopes;
    }

    void expectStepTo(const std::vector<float>& actual, const VectorXd& step, double tolerance) const
    {
        const Eigen::VectorXf floats = step.cast<float>();
        const std::vector<float> expected = bases.moved(weights, {floats.data(), weights.size()});
        ASSERT_EQ(actual.size(), expected.size());
        for (std::size_t index = 0; index < actual.size(); ++index)
            ASSERT_PRED4(agrees, actual[index], expected[index], 0, tolerance * step.cwiseAbs().maxCoeff()) << index;
    }

    void expectReferenceScores()
    {
        const auto scored = static_cast<Eigen::Index>(problem.scoredRows);
        const auto inFold = static_cast<double>(problem.table->foldSize(fold, problem.scoredRows));
        const QuenchScore score = engine->measure(weights, fold);
        EXPECT_PRED4(agrees, score.energy,
                     byRow(weights, false).head(scored).sum() / (static_cast<double>(scored) - inFold), 1e-4, 0);
        EXPECT_PRED4(agrees, score.foldEnergy, byRow(weights, false, true).head(scored).sum() / inFold, 1e-4, 0);
    }

    void expectDiagonalMoments()
    {
        const std::vector<float> moments = engine->moments(start(), Deltas::OfLoss);
        const float* next = moments.data();
        for (const Eigenbases::LayerAxes& layer : bases.layers()) {
            for (const Eigen::MatrixXf* axes : {&layer.inputs, &layer.deltas}) {
                Eigen::MatrixXf matrix = Eigen::MatrixXf::Map(next, axes->rows(), axes->rows());
                next += matrix.size();
                const float trace = matrix.trace();
                matrix.diagonal().setZero();
                EXPECT_LT(matrix.cwiseAbs().maxCoeff(), 1e-4 * trace);
            }
        }
    }

    void expectDampedSteps()
    {
        const DampedSteps steps{{0.02F, 0.3F}, 0.02F, randomValues(size, 0.01, random)};
        const MatrixXd slopes = jacobian(true);
        const MatrixXd curvature = slopes.transpose().lazyProduct(slopes);
        const double mean = curvature.diagonal().mean();
        const std::vector<QuenchTrial> trials = engine->tryDampings(start(), steps, {});
        ASSERT_EQ(trials.size(), 1 + 2 * (stepCorrections + 1));
        for (const QuenchTrial& trial : trials)
            EXPECT_PRED4(agrees, trial.score.cost, byRow(trial.weights, false).sum(), 1e-3, 0);
        for (auto trial = trials.begin() + 1; const float factor : steps.factors) {
            const VectorXd damping = steps.decay + factor * (mean * (curvature.diagonal().array() + mean / 1e6)).sqrt();
            const Eigen::PartialPivLU<MatrixXd> solver(curvature + MatrixXd(damping.asDiagonal()));
            VectorXd step = VectorXd::Zero(size);
            for (int turn = 0; turn <= stepCorrections; ++turn, ++trial) {
                const VectorXd errors = byRow(turn == 0 ? weights : trial[-1].weights, true);
                step -= solver.solve(VectorXd(slopes.transpose().lazyProduct(errors)
                                              + Eigen::VectorXf::Map(steps.decaySlopes.data(), size).cast<double>()
                                              + damping.cwiseProduct(step)));
                expectStepTo(trial->weights, step, 5e-3);
            }
        }
    }

    void expectFactoredStep()
    {
        const FactoredRule rule{.rate = 0.01F, .perRow = 0.02F, .decay = 0.5F};
        std::vector<float> state(3 * weights.size(), 1e-3F);
        const std::vector<float> moved = engine->descend(start(), 5, {&rule, 1}, state);
        const Eigen::ArrayXd slopes = jacobian(false).colwise().sum().transpose().array() * rule.perRow + 1e-3;
        const Eigen::ArrayXd mean = 0.95e-3 + 0.05 * slopes;
        const Eigen::ArrayXd square = 0.99e-3 + 0.01 * slopes.square();
        const Eigen::ArrayXd step = -rule.rate * mean / square.sqrt();
        expectStepTo(moved, step, 2e-3);
        for (Eigen::Index index = 0; index < size; ++index) {
            ASSERT_PRED4(agrees, state[index], mean[index], 1e-3, 1e-6);
            ASSERT_PRED4(agrees, state[size + index], square[index], 1e-3, 1e-7);
            ASSERT_PRED4(agrees, state[2 * size + index], 1e-3 + step[index], 1e-3, 1e-6);
        }
    }

    const EngineCase& test = GetParam();
    RandomSequence random{4};
    Topology topology = topologyOf(test.widths, test.activations, test.softmax, test.hasInputScales);
    Samples samples = randomSamples(topology, test.rows, random, test.hasInputScales);
    Problem problem = problemOf(topology, samples, test.loss, MoveKind::Guided);
    std::vector<float> weights = randomValues(topology.weightCount(), 0.5, random);
    Eigen::Index size = std::ssize(weights);
    Eigenbases bases{topology};
    std::unique_ptr<QuenchEngine> host;
    std::unique_ptr<PopulationEngine> device;
    QuenchEngine* engine = nullptr;
};

TEST_P(QuenchSteps, AgreeWithTheReference)
{
    expectReferenceScores();
    expectDiagonalMoments();
    expectFactoredStep();
    if (isLeastSquares(problem))
        expectDampedSteps();
}

const std::vector<EngineCase> quenchCases{
    {"HostDeep", Backend::Host, {3, 9, 5, 2}, {"tanh", "sin(x)"}, 300, Loss::Mse, false, true},
    {"HostClasses", Backend::Host, {4, 7, 3}, {"gelu"}, 13, Loss::CrossEntropy, true},
    {"GpuDeep", Backend::Gpu, {3, 13, 9, 2}, {"tanh", "sin(x)"}, 257, Loss::Mse, false, true},
    {"GpuLinear", Backend::Gpu, {1, 1}, {}, 13},
    {"GpuClasses", Backend::Gpu, {4, 7, 3}, {"gelu"}, 13, Loss::CrossEntropy, true},
};

INSTANTIATE_TEST_SUITE_P(Engines, QuenchSteps, testing::ValuesIn(quenchCases), testing::PrintToStringParamName());

} // namespace
} // namespace lehr::test
