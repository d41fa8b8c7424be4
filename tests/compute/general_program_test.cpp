#include "core/compute/background.h"
#include "core/compute/host/host_engine.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/opencl_engine.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/warm_up.h"
#include "tests/support/random_problem.h"

#include <gmock/gmock.h>

#include <future>
#include <random>

namespace lehr::test {
namespace {

Problem smallProblem(const std::vector<int>& widths, const std::string& activation, Loss loss = Loss::Mse)
{
    RandomSequence random(1);
    const Topology topology = topologyOf(widths, {activation}, loss == Loss::CrossEntropy, widths.size() > 3);
    return problemOf(topology, randomSamples(topology, 100, random), loss, MoveKind::Guided);
}

TEST(GeneralProgram, IsOneTextForEveryNetwork)
{
    Problem other = smallProblem({7, 30, 9, 3}, "x*sin(x) + 2", Loss::CrossEntropy);
    other.batchRows = 32;
    for (const DeviceLimits& limits : {DeviceLimits{.isCpu = true, .vectorWidth = 16}, DeviceLimits{}}) {
        const auto textOf = [&](const Problem& problem) {
            return chainProgram(problem, generalShape(problem, limits).value_or(KernelShape()));
        };
        const ProgramText first = textOf(smallProblem({1, 4, 1}, "tanh"));
        EXPECT_EQ(first.source, textOf(other).source);
        EXPECT_NE(first.shape, textOf(other).shape);
    }
}

TEST(GeneralProgram, HandsItsChainsToTheSpecialisedOne)
{
    // An activation that no cache has seen.
    Problem problem =
        smallProblem({2, 5, 1}, "tanh(x) + " + std::to_string(std::random_device()() % 1'000'000) + "e-9*x");
    problem.kernels = Kernels::Soonest;
    OpenClDevice& device = openClDevices().at(0);
    const auto engine = makeOpenClEngine(device, problem, device.limits());
    const auto host = makeHostEngine(problem, 1);
    const std::string specialised = chainProgram(problem, chooseShape(problem, device.limits())).source;

    RandomSequence random(2);
    const std::vector<float> weights = randomValues(problem.topology.weightCount(), 0.5, random);
    const ChainControl control{.stepSize = 0.01F};
    for (PopulationEngine* each : {engine.get(), host.get()}) {
        each->reserve(1);
        each->store(0, weights);
        each->advance({&control, 1}, {.count = 3, .temperature = 1});
    }
    EXPECT_FALSE(isProgramCached(device, specialised));
    engine->expectWork();
    {
        const BackgroundWaiter waiter;
    }
    EXPECT_TRUE(isProgramCached(device, specialised));
    for (PopulationEngine* each : {engine.get(), host.get()})
        each->advance({&control, 1}, {.first = 3, .count = 3, .temperature = 1});
    EXPECT_THAT(engine->load(0), testing::Pointwise(testing::FloatNear(1e-4F), host->load(0)));
}

TEST(Builds, OneThatNobodyWaitsForAnyMoreIsDropped)
{
    std::promise<void> started;
    std::promise<void> release;
    std::vector<int> built;
    auto owners = std::array{std::make_shared<int>(), std::make_shared<int>(), std::make_shared<int>()};
    buildInBackground(
        "test", owners[0],
        [&] {
            started.set_value();
            release.get_future().wait();
        },
        Worth::OnlyNow);
    started.get_future().wait();
    for (const int index : {1, 2})
        buildInBackground("test", owners[index], [&, index] { built.push_back(index); }, Worth::OnlyNow);
    owners[1].reset();
    release.set_value();
    {
        const BackgroundWaiter waiter;
    }
    EXPECT_THAT(built, testing::ElementsAre(2));
}

TEST(WarmUp, CatchesAHiddenLayerThatIsSlightlyWrongAndAllowsWildOnes)
{
    const Problem problem = smallProblem({3, 9, 9, 2}, "tanh(x)");
    Problem wrong = problem;
    wrong.topology.layers.front().activation = Expression::parse("tanh(0.9*x)");
    EXPECT_THROW(std::ignore = warmUp(*makeHostEngine(wrong, 1), problem), std::runtime_error);

    OpenClDevice& device = openClDevices().at(0);
    for (const char* activation : {"tanh", "sin(1000*x)", "exp(9*x)", "floor(50*x)", "tan(9*x)", "1/x", "log(x)"}) {
        Problem wild = smallProblem({3, 9, 9, 9, 2}, activation);
        wild.kernels = Kernels::General;
        EXPECT_NO_THROW(std::ignore = warmUp(*makeOpenClEngine(device, wild, device.limits()), wild)) << activation;
    }
}

} // namespace
} // namespace lehr::test
