#include "core/model/monotonic.h"
#include "core/model/reference.h"
#include "tests/compute/engine_cases.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>
#include <numeric>

namespace lehr::test {
namespace {

class Guided : public testing::TestWithParam<EngineCase> {
protected:
    void SetUp() override
    {
        const EngineCase& test = GetParam();
        topology = topologyOf(test.widths, test.activations, test.softmax, test.hasInputScales);
        topology.stage = test.hasStage ? everyKindOfStage() : InputStage();
        samples = randomSamples(topology, test.rows, random, test.hasInputScales);
        problem = problemOf(topology, samples, test.loss, MoveKind::Guided);
        problem.kernels = test.kernels;
        if (test.hasStage) // A device moves embeddings after each tile, and the host after each batch.
            problem.batchRows = 32;
        weights = randomValues(topology.weightCount(), 0.4, random);
        engine = makeTestEngine(test.backend, problem);
        engine->reserve(3);
        engine->store(1, weights);
    }

    /// The rows of a batch that starts at `first` and are in the fold, or are not.
    [[nodiscard]] Samples rowsOf(std::size_t first, std::size_t count, int fold, bool inFold) const
    {
        Samples part{.inputWidth = samples.inputWidth, .outputWidth = samples.outputWidth};
        for (std::size_t at = first; at < first + count; ++at) {
            const std::size_t row = at % samples.rowCount();
            if ((samples.folds[row] == fold) != inFold)
                continue;
            std::copy_n(&samples.inputs[row * part.inputWidth], part.inputWidth, std::back_inserter(part.inputs));
            std::copy_n(&samples.targets[row * part.outputWidth], part.outputWidth, std::back_inserter(part.targets));
            part.tableRows.push_back(0);
            part.weights.push_back(static_cast<float>(weightOf(samples, row)));
        }
        return part;
    }

    [[nodiscard]] double combinedLoss(const std::vector<float>& values, const Samples& rows, Loss loss) const
    {
        if (rows.rowCount() == 0)
            return 0;
        return referenceEnergy(topology, values, rows, loss)
               * static_cast<double>(loss == Loss::Max ? 1 : rows.rowCount());
    }

    void expectReferenceScore()
    {
        const ChainScore score = engine->score(std::vector<ChainControl>{{.chain = 1, .fold = 2}}).front();
        const auto expected = [&](bool inFold) {
            return combinedLoss(weights, rowsOf(0, samples.rowCount(), 2, inFold), problem.loss);
        };
        EXPECT_PRED4(agrees, score.loss, expected(false), 1e-4, 1e-6);
        EXPECT_PRED4(agrees, score.foldLoss, expected(true), 1e-4, 1e-6);
        double squares = 0;
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            for (std::size_t i = topology.weights(layer).offset; i < topology.biases(layer).offset; ++i)
                squares += weights[i] * weights[i];
        }
        for (const float value : std::span(weights).subspan(topology.inputScales().offset))
            squares += value * value;
        for (const float value : std::span(weights).subspan(topology.constants().offset, topology.constants().size()))
            squares -= value * value; // An activation's constants are not decayed.
        EXPECT_PRED4(agrees, score.squaredWeights, squares, 1e-4, 0);
    }

    /// A first step leaves a fixed part of its gradient in the running mean.
    void expectFiniteDifferenceGradient()
    {
        const std::size_t batch = problem.rowsPerStep();
        const ChainControl control{.chain = 1, .stream = 5, .fold = 2};
        engine->advance({&control, 1}, {.first = 3, .count = 1});
        const std::vector<float> state = engine->load(1);
        const Samples rows = rowsOf(batch == samples.rowCount() ? 0 : 5 + 3 * batch, batch, 2, false);
        const Loss loss = problem.loss == Loss::Max         ? Loss::Mse
                          : problem.loss == Loss::ErrorRate ? Loss::CrossEntropy
                                                            : problem.loss;

        const auto slopeOf = [&](std::size_t i) {
            std::vector<float> above = weights;
            std::vector<float> below = weights;
            above[i] += 1e-5F;
            below[i] -= 1e-5F;
            return (combinedLoss(above, rows, loss) - combinedLoss(below, rows, loss)) / (above[i] - below[i]);
        };
        for (std::size_t i = topology.embeddings().offset - 1; i < weights.size();
             i -= i >= topology.inputScales().offset ? 1 : weights.size() / 150 + 1) {
            ASSERT_PRED4(agrees, state[weights.size() + i] / (1 - gradientMeanMemory),
                         slopeOf(i) / static_cast<double>(batch), 2e-3, 1e-5)
                << "weight " << i;
        }
        // An embedding's number that one row has visited keeps the square of that row's slope.
        int visitedOnce = 0;
        for (std::size_t i = topology.embeddings().offset; i < weights.size(); ++i) {
            if (state[weights.size() + i] <= 1) {
                ASSERT_PRED4(agrees, std::sqrt(state[2 * weights.size() + i]), std::abs(slopeOf(i)), 2e-3, 1e-5) << i;
            }
            visitedOnce += state[weights.size() + i] == 1 ? 1 : 0;
        }
        EXPECT_EQ(visitedOnce > 0, GetParam().hasStage);
    }

    /// Noise, decay and batches too: any device can take over any chain.
    void expectSameMovesAsHost()
    {
        const auto host = makeTestEngine(Backend::Host, problem);
        host->reserve(3);
        const ChainControl control{.chain = 2, .stream = 9, .stepSize = 0.002F, .decay = 0.01F};
        const Clone clone{.from = 1, .to = 2};
        for (Engine* each : {engine.get(), host.get()}) {
            each->store(1, weights);
            each->clone({&clone, 1});
        }
        host->advance({&control, 1}, {.first = 0, .count = 5, .temperature = 0.5F, .noise = 1});
        engine->advance({&control, 1}, {.first = 0, .count = 2, .temperature = 0.5F, .noise = 1});
        engine->advance({&control, 1}, {.first = 2, .count = 3, .temperature = 0.5F, .noise = 1});

        const std::vector<float> actual = engine->load(2);
        const std::vector<float> expected = host->load(2);
        ASSERT_NE(actual[0], weights[0]);
        for (std::size_t i = 0; i < weights.size(); ++i)
            ASSERT_PRED4(agrees, actual[i], expected[i], 0, 5e-5) << "weight " << i;
    }

    void expectOverflowToRankLast()
    {
        weights[topology.inputScales().end() - 1] = std::numeric_limits<float>::quiet_NaN();
        engine->store(0, weights);
        EXPECT_EQ(engine->score(std::vector<ChainControl>(1)).front().loss, std::numeric_limits<float>::infinity());
    }

    RandomSequence random{7};
    Topology topology;
    Samples samples;
    Problem problem;
    std::vector<float> weights;
    std::unique_ptr<PopulationEngine> engine;
};

// One test a case, since each builds a program.
TEST_P(Guided, AgreesWithTheReference)
{
    expectReferenceScore();
    expectFiniteDifferenceGradient();
    expectSameMovesAsHost();
    expectOverflowToRankLast();
}

class Directions : public testing::TestWithParam<Backend> {};

TEST_P(Directions, WeightsKeepTheirSignsAsOnTheHost)
{
    RandomSequence random(5);
    Topology topology = topologyOf({3, 7, 5, 2}, {"tanh"});
    topology.directions = {1, 0, -1};
    const Samples samples = randomSamples(topology, 130, random);
    Problem problem = problemOf(topology, samples, Loss::Mse, MoveKind::Guided);
    problem.kernels = Kernels::General;
    const std::vector<float> start = randomValues(topology.weightCount(), 0.4, random);
    const auto weightsAfterSteps = [&](Backend backend) {
        const auto engine = makeTestEngine(backend, problem);
        engine->reserve(1);
        engine->store(0, start);
        engine->advance(std::array{ChainControl{.stepSize = 0.002F}}, {.count = 4, .temperature = 1});
        return engine->load(0);
    };
    const std::vector<float> actual = weightsAfterSteps(GetParam());
    const std::vector<float> expected = weightsAfterSteps(Backend::Host);
    const std::vector<float> signs = parameterSigns(topology);
    ASSERT_LT(
        std::transform_reduce(signs.begin(), signs.end(), start.begin(), 0.0F, std::ranges::min, std::multiplies()),
        -0.1);
    for (std::size_t i = 0; i < start.size(); ++i) {
        ASSERT_GE(signs[i] * actual[i], 0) << i;
        ASSERT_PRED4(agrees, actual[i], expected[i], 0, 5e-5) << i;
    }
}

class Variants : public testing::TestWithParam<Backend> {};

TEST_P(Variants, EachChainMovesAsIfItsActivationWereTheOnlyOne)
{
    RandomSequence random(3);
    const Topology topology = topologyOf({3, 7, 5, 2}, {"prelu"});
    const Samples samples = randomSamples(topology, 130, random);
    Problem problem = problemOf(topology, samples, Loss::Mse, MoveKind::Guided);
    problem.kernels = Kernels::General;
    for (const char* text : {"prelu", "learned swish", "log1p(a + x^2) learn a=0.7"})
        problem.variants.push_back(Expression::parse(text));
    const std::vector<float> weights = randomValues(topology.weightCount(), 0.4, random);
    const auto engine = makeTestEngine(GetParam(), problem);
    engine->reserve(3);
    std::vector<ChainControl> controls;
    for (std::uint32_t chain = 0; chain < 3; ++chain) {
        engine->store(static_cast<int>(chain), weights);
        controls.push_back({.chain = chain, .stepSize = 0.002F, .variant = 2 - chain});
    }
    engine->advance(controls, {.count = 4});
    const std::vector<ChainScore> scores = engine->score(controls);

    for (const ChainControl& control : controls) {
        const Topology own = problem.variantTopology(control.variant);
        const auto host = makeTestEngine(Backend::Host, problemOf(own, samples, Loss::Mse, MoveKind::Guided));
        host->reserve(1);
        host->store(0, weights);
        host->advance(std::vector<ChainControl>{{.stepSize = control.stepSize}}, {.count = 4});
        const std::vector<float> actual = engine->load(static_cast<int>(control.chain));
        const std::vector<float> expected = host->load(0);
        for (std::size_t i = 0; i < weights.size(); ++i)
            ASSERT_PRED4(agrees, actual[i], expected[i], 0, 5e-5) << "variant " << control.variant << ", weight " << i;
        const double energy = referenceEnergy(own, std::span(actual).first(weights.size()), samples, Loss::Mse);
        EXPECT_PRED4(agrees, scores[control.chain].loss, 130 * energy, 1e-4, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Engines, Variants, testing::Values(Backend::Host, Backend::Native, Backend::Gpu));
INSTANTIATE_TEST_SUITE_P(Engines, Directions, testing::Values(Backend::Host, Backend::Native, Backend::Gpu));

const std::vector<EngineCase> guidedCases{
    {"HostOneRowLinear", Backend::Host, {1, 1}, {}, 1},
    {"HostDeep", Backend::Host, {3, 13, 5, 2}, {"swish", "sin(x)"}, 257},
    {"HostClasses", Backend::Host, {4, 7, 3}, {"gelu"}, 13, Loss::CrossEntropy, true},
    {"HostSoftmaxHuber", Backend::Host, {4, 7, 3}, {"tanh"}, 130, Loss::Huber, true},
    {"HostMae", Backend::Host, {2, 5, 2}, {"mish"}, 13, Loss::Mae},
    {"HostMax", Backend::Host, {2, 5, 2}, {"elu"}, 257, Loss::Max},
    {"HostErrorRate", Backend::Host, {2, 5, 3}, {"tanh"}, 257, Loss::ErrorRate, true},
    {"NativeOneRowLinear", Backend::Native, {1, 1}, {}, 1},
    {"NativeDeep", Backend::Native, {3, 13, 5, 2}, {"x/(1.0f + exp(-x))", "sin(x)"}, 257},
    {"NativeClasses", Backend::Native, {4, 8, 3}, {"tanh"}, 13, Loss::CrossEntropy, true},
    {"NativeWide", Backend::Native, {16, 64, 64, 4}, {"tanh"}, 300, Loss::Mae},
    {"Avx2General", Backend::Avx2, {5, 9, 3}, {"tanh"}, 130, Loss::Huber, true},
    {"GpuDeep", Backend::Gpu, {3, 10, 20, 10, 3}, {"x*exp(x)", "tanh"}, 257},
    {"GpuOneRowMax", Backend::Gpu, {1, 1, 2}, {"tanh"}, 1, Loss::Max},
    {"SmallGpuErrorRate", Backend::SmallGpu, {2, 13, 3}, {"relu"}, 13, Loss::ErrorRate, true},
    {"SmallGpuGeneral", Backend::SmallGpu, {33, 70, 1}, {"tanh"}, 257},
    {"HostScales", Backend::Host, {5, 7, 2}, {"tanh"}, 130, Loss::Mse, false, true},
    {"NativeScales", Backend::Native, {5, 7, 2}, {"tanh"}, 130, Loss::Mse, false, true},
    {"GpuScales", Backend::Gpu, {13, 9, 3}, {"tanh"}, 257, Loss::CrossEntropy, true, true},
    {"HostLearned", Backend::Host, {3, 7, 5, 2}, {"learned swish", manyConstants}, 130},
    {"NativeLearned", Backend::Native, {3, 7, 5, 2}, {"learned swish", manyConstants}, 130, Loss::Mse, false, true},
    {"GpuLearned", Backend::Gpu, {3, 9, 6, 2}, {manyConstants, "learned swish"}, 257},
    {"HostStage", Backend::Host, {6, 7, 2}, {"tanh"}, 130, Loss::Mse, false, true, true},
    {"NativeStage", Backend::Native, {6, 7, 2}, {"tanh"}, 130, Loss::Mse, false, true, true},
    {"GpuStage", Backend::Gpu, {5, 9, 3}, {"tanh"}, 29, Loss::CrossEntropy, true, false, true},
};

INSTANTIATE_TEST_SUITE_P(Engines, Guided, testing::ValuesIn(onBothPrograms(guidedCases)),
                         testing::PrintToStringParamName());

} // namespace
} // namespace lehr::test
