#include "core/model/reference.h"
#include "core/train/starting_weights.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

#include <numeric>

namespace lehr::test {
namespace {

TEST(StartingWeights, KeepTheSignalAliveAndBoundedForAnyActivation)
{
    for (const char* activation :
         {"tanh", "4*tanh(x)", "exp(x)", "x*exp(x)", "sin(8*x)", "relu", "sigmoid", "exp(-x*x)"}) {
        RandomSequence random(1);
        const Topology topology = topologyOf({4, 30, 30, 30, 1}, {activation});
        const std::vector<float> weights = StartingWeights(topology, {}).draw(random);
        ReferencePass pass(topology);
        std::vector<double> outputs(100);
        for (double& output : outputs)
            output = pass.run(weights, randomValues(4, 1.7, random))[0];
        const auto [low, high] = std::ranges::minmax(outputs);
        EXPECT_GT(high - low, 1e-3) << activation;
        EXPECT_LT(std::max(high, -low), 3) << activation;
    }
}

TEST(StartingWeights, OrthonormalRowsAreAtRightAnglesAndOfOneLength)
{
    RandomSequence random(1);
    const auto weights =
        StartingWeights(topologyOf({5, 3, 1}, {"tanh"}), {.initialisation = Initialisation::Orthonormal}).draw(random);
    const auto product = [&](int a, int b) {
        return std::inner_product(&weights[5 * a], &weights[5 * a + 5], &weights[5 * b], 0.0);
    };
    EXPECT_NEAR(product(0, 1), 0, 1e-6);
    EXPECT_NEAR(product(1, 2), 0, 1e-6);
    EXPECT_NEAR(product(0, 0), 1, 1e-5);
    EXPECT_NEAR(product(2, 2), 1, 1e-5);
}

TEST(StartingWeights, UniformOnesFillTheirRange)
{
    RandomSequence random(1);
    const TrainingOptions options{.initialisation = Initialisation::Uniform, .weightRange = 0.2};
    const auto [low, high] =
        std::ranges::minmax(StartingWeights(topologyOf({20, 30, 1}, {"tanh"}), options).draw(random));
    EXPECT_NEAR(low, -0.195, 0.005);
    EXPECT_NEAR(high, 0.195, 0.005);
}

} // namespace
} // namespace lehr::test
