#include "core/compute/batch/matrix_engine.h"
#include "core/compute/opencl/native_check.h"
#include "core/compute/opencl/opencl_device.h"
#include "core/model/reference.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>

namespace lehr::test {
namespace {

/// Every shape runs on the first OpenCL device, whatever it is, or on the one that LEHR_TEST_DEVICE names.
enum class Tiles { Host, Native, Avx2, Gpu, GpuWithoutHead, SmallGpu, Untiled };

struct BatchCase {
    std::string name;
    Tiles tiles;
    std::vector<int> widths;
    std::size_t batch;
    Optimiser optimiser;
    Loss loss = Loss::Mse;
    bool softmax = false;
    std::string outputActivation = "x";
    bool hasInputScales = false;
    std::vector<std::string> activations{"tanh(x)", "x/(1+exp(-x))"};
};

std::ostream& operator<<(std::ostream& stream, const BatchCase& test)
{
    return stream << test.name;
}

std::unique_ptr<BatchEngine> makeEngineWith(Tiles tiles, const Problem& problem)
{
    if (tiles == Tiles::Host)
        return makeHostBatchEngine(problem);
    const char* const id = std::getenv("LEHR_TEST_DEVICE");
    OpenClDevice& device = openClDevices().at(id != nullptr ? std::stoul(id) : 0);
    DeviceLimits limits = device.limits();
    if (tiles == Tiles::Avx2)
        limits = {.isCpu = true, .vectorWidth = 8};
    else if (tiles == Tiles::Gpu || tiles == Tiles::GpuWithoutHead)
        limits = {.groupSize = 1024, .localBytes = 48 << 10};
    else if (tiles == Tiles::SmallGpu)
        limits = {.groupSize = 64, .localBytes = 16 << 10};
    limits.hasPreciseNatives = limits.isCpu || nativeMathError(device) < allowedNativeError;
    MatrixShape shape = tiles == Tiles::Untiled ? untiledShape(limits) : tiledShape(problem, limits);
    if (tiles == Tiles::GpuWithoutHead)
        shape.headWeights = 0;
    return makeMatrixEngine(device, problem, shape);
}

class Batches : public testing::TestWithParam<BatchCase> {
protected:
    Batches()
    {
        const BatchCase& test = GetParam();
        problem = {.topology = topologyOf(test.widths, test.activations, test.softmax, test.hasInputScales),
                   .loss = test.loss};
        problem.topology.layers.back().activation = Expression::parse(test.outputActivation);
        samples = randomSamples(problem.topology, test.batch + 6, random, test.hasInputScales);
        problem.batches = std::make_shared<const BatchJob>(samples, test.batch, test.optimiser);
        weights = randomValues(problem.topology.weightCount(), 0.25, random);
        order.resize(samples.rowCount());
        std::iota(order.begin(), order.end(), 0);
        random.shuffle(order);

        engine = makeEngineWith(test.tiles, problem);
        engine->reserve(2);
        engine->store(0, weights);
        engine->setOrder(order);
    }

    [[nodiscard]] Tally reference(std::span<const float> values, Batch batch) const
    {
        ReferencePass pass(problem.topology);
        Tally tally;
        for (const std::size_t row : std::span(order).subspan(batch.first, batch.count)) {
            const auto outputs =
                pass.run(values, {&samples.inputs[row * samples.inputWidth], std::size_t(samples.inputWidth)});
            const std::span targets(&samples.targets[row * outputs.size()], outputs.size());
            tally += {1, weightOf(samples, row) * rowLoss(problem.loss, problem.topology.softmax, outputs, targets),
                      targets[std::ranges::max_element(outputs) - outputs.begin()]};
        }
        return tally;
    }

    /// At the corners of each layer's matrix and its biases, where tiles end, and at some weights between.
    [[nodiscard]] bool matchesFiniteDifferences(std::span<const float> gradient, Batch batch) const
    {
        RandomSequence picks(3);
        for (const ParameterBlock& block : problem.topology.blocks()) {
            for (const std::size_t index : {block.offset, block.at(0, block.columns - 1), block.at(block.rows - 1),
                                            block.end() - 1, block.offset + picks.below(block.size())}) {
                std::vector<float> above = weights;
                std::vector<float> below = weights;
                above[index] += 1e-4F;
                below[index] -= 1e-4F;
                const double slope =
                    (reference(above, batch).loss - reference(below, batch).loss) / (above[index] - below[index]);
                if (!agrees(gradient[index], slope, 2e-3, 5e-5))
                    return false;
            }
        }
        return true;
    }

    /// The optimiser as its definition has it.
    void stepByHand(std::vector<float>& state, std::span<const float> gradient, const StepRule& rule) const
    {
        for (const ParameterBlock& block : problem.topology.blocks()) {
            for (std::size_t i = block.offset; i < block.end(); ++i) {
                float& mean = state[weights.size() + i];
                float& square = state[2 * weights.size() + i];
                const float penalty = 2 * rule.l2 * state[i] + std::copysign(rule.l1, state[i]);
                const float slope = rule.perRow * gradient[i] + (block.isDecayed ? penalty : 0);
                const bool isAdam = GetParam().optimiser == Optimiser::Adam;
                mean = rule.momentum * mean + (isAdam ? 1 - rule.momentum : 1) * slope;
                square = isAdam ? 0.999F * square + 0.001F * slope * slope : 0;
                state[i] -= rule.rate * mean / (isAdam ? std::sqrt(square) + rule.floor : 1);
            }
        }
    }

    RandomSequence random{7};
    Problem problem;
    Samples samples;
    std::vector<float> weights;
    std::vector<std::uint32_t> order;
    std::unique_ptr<BatchEngine> engine;
};

std::size_t disagreements(std::span<const float> actual, std::span<const float> expected)
{
    return std::transform_reduce(actual.begin(), actual.end(), expected.begin(), std::size_t{0}, std::plus{},
                                 [](float a, float b) { return agrees(a, b, 1e-3, 2e-5) ? 0 : 1; });
}

// One test a case, since each builds a program.
TEST_P(Batches, FollowTheReference)
{
    const Batch whole{0, static_cast<std::uint32_t>(GetParam().batch)};
    const Batch last{whole.count + 1, std::min(whole.count, 5U)};
    for (const Batch batch : {whole, last}) {
        std::vector<float> gradient = engine->gradient(batch);
        EXPECT_TRUE(matchesFiniteDifferences(gradient, batch));
        gradient.back() += 0.01F * std::abs(gradient.back()) + 1e-3F;
        EXPECT_FALSE(matchesFiniteDifferences(gradient, batch));

        const Tally tally = engine->takeTally();
        const Tally expected = reference(weights, batch);
        EXPECT_EQ(tally.rows, batch.count);
        EXPECT_TRUE(agrees(tally.loss, expected.loss, 1e-4, 1e-6)) << tally.loss << " for " << expected.loss;
        EXPECT_NEAR(tally.right, expected.right, 1e-4);
    }
    const double allRows = reference(weights, {0, static_cast<std::uint32_t>(order.size())}).loss;
    EXPECT_TRUE(agrees(engine->measure().loss, allRows, 1e-4, 1e-6));

    // Whole steps, and steps in two halves, against the host's gradients and the optimiser's definition.
    const StepRule rule{.rate = 0.02F, .momentum = 0.8F, .floor = 1e-2F, .perRow = 0.03F, .l1 = 0.01F, .l2 = 0.02F};
    const auto host = makeHostBatchEngine(problem);
    host->reserve(1);
    host->setOrder(order);
    engine->clone({{Clone{0, 1}}});
    for (const bool isInHalves : {false, true, false}) {
        const Batch batch = isInHalves ? last : whole;
        std::vector<float> expected = engine->load(0);
        host->store(0, expected);
        stepByHand(expected, host->gradient(batch), rule);
        if (isInHalves)
            engine->step(engine->gradient(batch), rule);
        else
            engine->learn(batch, rule);
        EXPECT_EQ(disagreements(engine->load(0), expected), 0U);
    }
    EXPECT_EQ(engine->weights(1), weights);
}

constexpr Optimiser adam = Optimiser::Adam;
constexpr Optimiser momentum = Optimiser::Momentum;

INSTANTIATE_TEST_SUITE_P(
    Shapes, Batches,
    testing::Values(BatchCase{"Host", Tiles::Host, {37, 13, 33, 3}, 37, adam, Loss::CrossEntropy, true},
                    BatchCase{"HostLinear", Tiles::Host, {1, 1}, 1, momentum, Loss::Huber},
                    BatchCase{"Native", Tiles::Native, {67, 64, 45, 13, 3}, 37, adam, Loss::CrossEntropy, true},
                    BatchCase{"Avx2", Tiles::Avx2, {31, 70, 33}, 13, momentum, Loss::Mse, false, "tanh(x)"},
                    BatchCase{"Gpu", Tiles::Gpu, {257, 161, 10, 3}, 13, adam, Loss::Mse, true},
                    BatchCase{"GpuWithoutHead", Tiles::GpuWithoutHead, {32, 33, 5}, 131, momentum},
                    BatchCase{"SmallGpu", Tiles::SmallGpu, {1, 13, 1}, 1, momentum, Loss::Huber},
                    BatchCase{"HostScales", Tiles::Host, {5, 7, 2}, 13, adam, Loss::Mse, false, "x", true},
                    BatchCase{"NativeScales", Tiles::Native, {67, 45, 3}, 37, adam, Loss::Mse, false, "x", true},
                    BatchCase{"GpuScales", Tiles::Gpu, {32, 13, 2}, 13, momentum, Loss::Mse, false, "x", true},
                    BatchCase{"NativeLearned",
                              Tiles::Native,
                              {67, 64, 45, 13, 3},
                              37,
                              adam,
                              Loss::Mse,
                              false,
                              "x",
                              true,
                              {"learned swish", manyConstants}},
                    BatchCase{"GpuLearned",
                              Tiles::Gpu,
                              {9, 13, 5, 2},
                              13,
                              momentum,
                              Loss::Mse,
                              false,
                              "x",
                              false,
                              {manyConstants, "learned swish"}},
                    BatchCase{"Untiled", Tiles::Untiled, {13, 32, 2}, 33, adam}),
    testing::PrintToStringParamName());

} // namespace
} // namespace lehr::test
