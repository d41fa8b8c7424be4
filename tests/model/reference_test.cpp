#include "core/model/reference.h"

#include "tests/support/random_problem.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr {
namespace {

using testing::ElementsAre;

double lossOf(Loss loss, const std::vector<double>& outputs, const std::vector<float>& targets, bool softmax = false)
{
    return rowLoss(loss, softmax, outputs, targets);
}

TEST(Topology, LaysOutEachLayersWeightsBeforeItsBiases)
{
    const Topology topology{5, {{10}, {20}, {10}, {1}}};
    EXPECT_EQ(topology.shape(), "5:10:20:10:1");
    EXPECT_EQ(topology.biases(0).offset, 50U);
    EXPECT_EQ(topology.weights(1).offset, 60U);
    EXPECT_EQ(topology.weightCount(), 501U);
    EXPECT_EQ(topology.multiplyAddCount(), 460U);
}

TEST(ReferencePass, MatchesAWorkedExample)
{
    ReferencePass pass({2, {{2, Expression::parse("relu")}, {1, Expression::parse("x^2")}}});
    const std::vector<float> weights{1, 2, -3, 0.5, /* biases */ 0.5, 1, /* output */ 2, 7, /* bias */ -1};
    EXPECT_EQ(pass.run(weights, std::vector<float>{1, 2})[0], 100);
    const auto listed = [](std::span<const double> values) { return std::vector(values.begin(), values.end()); };
    EXPECT_THAT(listed(pass.sums(0)), ElementsAre(5.5, -1));
    EXPECT_THAT(listed(pass.values(0)), ElementsAre(5.5, 0));
}

TEST(ReferencePass, SoftmaxSurvivesLargeOutputs)
{
    std::vector<double> outputs{1000, 1000 + std::log(3.0)};
    applySoftmax(outputs);
    EXPECT_NEAR(outputs[0], 0.25, 1e-12);
    EXPECT_NEAR(outputs[1], 0.75, 1e-12);
}

TEST(Loss, MatchesWorkedExamples)
{
    EXPECT_DOUBLE_EQ(lossOf(Loss::Mse, {1.125, -2}, {1, 0}), (0.015625 + 4) / 2);
    EXPECT_DOUBLE_EQ(lossOf(Loss::Mae, {1.125, -2}, {1, 0}), (0.125 + 2) / 2);
    EXPECT_DOUBLE_EQ(lossOf(Loss::Huber, {1.125, -2}, {1, 0}), (0.015625 + 0.9375) / 2);
    EXPECT_DOUBLE_EQ(lossOf(Loss::Max, {1.125, -2}, {1, 0}), 2);
    EXPECT_DOUBLE_EQ(lossOf(Loss::CrossEntropy, {0, std::log(3.0)}, {1, 0}, true), std::log(4.0));
    EXPECT_DOUBLE_EQ(lossOf(Loss::CrossEntropy, {0, 2000}, {1, 0}, true), 2000);
    EXPECT_DOUBLE_EQ(lossOf(Loss::Mse, {0, std::log(3.0)}, {1, 0}, true), 0.5625);
    EXPECT_EQ(lossOf(Loss::ErrorRate, {1, 3, 2}, {0, 1, 0}), 0);
    EXPECT_EQ(lossOf(Loss::ErrorRate, {1, 3, 2}, {0, 0, 1}), 1);
    EXPECT_EQ(lossOf(Loss::ErrorRate, {3, 3, 2}, {1, 0, 0}), 1);
}

TEST(Loss, IsInfiniteForAnOutputThatIsNotFinite)
{
    for (const Loss loss : {Loss::Mse, Loss::Mae, Loss::Huber, Loss::Max, Loss::CrossEntropy, Loss::ErrorRate})
        EXPECT_EQ(lossOf(loss, {1, std::nan("")}, {1, 0}), HUGE_VAL);
}

TEST(ReferenceEnergy, IsTheMeanOrTheWorstOverTheRows)
{
    const Samples samples{1, 1, {1, 2}, {2, 1}, {0, 1}};
    const Topology line{1, {{1}}};
    const std::vector<float> weights{2, 1}; // Gives 3 and 5.
    EXPECT_DOUBLE_EQ(test::referenceEnergy(line, weights, samples, Loss::Mse), 8.5);
    EXPECT_DOUBLE_EQ(test::referenceEnergy(line, weights, samples, Loss::Max), 4);
}

} // namespace
} // namespace lehr
