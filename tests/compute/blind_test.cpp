#include "core/model/reference.h"
#include "core/train/integer_weights.h"
#include "tests/compute/engine_cases.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

namespace lehr::test {
namespace {

class BlindMoves : public testing::TestWithParam<EngineCase> {};

void expectBlindMovesToAgree(const EngineCase& test, int largestInteger)
{
    RandomSequence random(11);
    const Topology topology = topologyOf(test.widths, test.activations, test.softmax, test.hasInputScales);
    const Samples samples = randomSamples(topology, test.rows, random);
    Problem problem = problemOf(topology, samples, test.loss, MoveKind::Blind);
    problem.kernels = test.kernels;
    problem.largestInteger = largestInteger;
    Weights start{randomValues(topology.weightCount(), 0.6, random)};
    if (largestInteger > 0)
        start = roundToIntegers(topology, start.values, largestInteger);

    const auto engine = makeTestEngine(test.backend, problem);
    const auto host = makeTestEngine(Backend::Host, problem);
    const ChainControl control{.stream = 4, .stepSize = 0.1F, .decay = 1e-4F};
    for (Engine* each : {engine.get(), host.get()}) {
        each->reserve(1);
        each->store(0, blindState(topology, start));
    }
    host->advance({&control, 1}, {.first = 0, .count = 9, .temperature = 0.1F});
    engine->advance({&control, 1}, {.first = 0, .count = 5, .temperature = 0.1F});
    engine->advance({&control, 1}, {.first = 5, .count = 4, .temperature = 0.1F});

    const std::vector<float> state = engine->load(0);
    const std::vector<float> expected = host->load(0);
    for (std::size_t i = 0; i < state.size(); ++i)
        ASSERT_PRED4(agrees, state[i], expected[i], 0, 1e-4) << "value " << i;

    const Weights moved = weightsOfState(topology, state, largestInteger > 0);
    const double energy = referenceEnergy(topology, moved.values, samples, test.loss);
    EXPECT_LT(energy, referenceEnergy(topology, start.values, samples, test.loss));
    EXPECT_PRED4(agrees, problem.energy(engine->score({&control, 1}).front().loss, test.rows), energy, 1e-4, 1e-6);
    for (std::size_t layer = 0; layer < moved.scales.size(); ++layer) {
        for (std::size_t i = topology.weights(layer).offset; i < topology.biases(layer).offset; ++i) {
            const float integer = std::rint(moved.values[i] / moved.scales[layer]);
            ASSERT_EQ(moved.values[i], integer * moved.scales[layer]);
            ASSERT_LE(std::abs(integer), largestInteger);
        }
    }
}

TEST_P(BlindMoves, AgreeWithTheReferenceInFloat)
{
    expectBlindMovesToAgree(GetParam(), 0);
}

TEST_P(BlindMoves, AgreeWithTheReferenceAndKeepIntegersWhole)
{
    expectBlindMovesToAgree(GetParam(), 7);
}

const std::vector<EngineCase> blindCases{
    {"Host", Backend::Host, {2, 5, 2}, {"step"}, 13, Loss::CrossEntropy, true},
    {"Native", Backend::Native, {3, 7, 5, 2}, {"tanh", "sin(x)"}, 257, Loss::Mse, false, true},
    {"GpuRegisters", Backend::Gpu, {2, 5, 3, 1}, {"tanh"}, 13},
    {"SmallGpuGeneral", Backend::SmallGpu, {70, 5, 2}, {"tanh"}, 130, Loss::Mae},
};

INSTANTIATE_TEST_SUITE_P(Engines, BlindMoves, testing::ValuesIn(onBothPrograms(blindCases)),
                         testing::PrintToStringParamName());

} // namespace
} // namespace lehr::test
