#include "core/compute/scoring.h"

#include "tests/model/small_models.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace lehr::test {
namespace {

TEST(Metrics, AreInTheTargetsOwnUnits)
{
    // The model gives 8, 10, 12 and 14; the last row has no target.
    const Table table{"t", {numbers("y", {9, 10, 14, std::nan("")}), numbers("x", {0, 1, 2, 3})}};
    const auto [metrics, warnings, rows] = evaluateTable(lineModel(), table);
    EXPECT_EQ(metrics.rows, 3U);
    EXPECT_DOUBLE_EQ(metrics.overall.rmse, std::sqrt(5.0 / 3));
    EXPECT_DOUBLE_EQ(metrics.overall.mae, 1);
    EXPECT_DOUBLE_EQ(metrics.overall.maxError, 2);
    EXPECT_DOUBLE_EQ(metrics.overall.r2, 1 - 5.0 / 14);
    EXPECT_EQ(warnings.size(), 1U);
}

TEST(Metrics, PoolSeveralTargets)
{
    Model model = lineModel();
    model.encoding.targets.push_back({.name = "z"});
    model.lead().topology.layers[0].width = 2;
    model.lead().members = {{{1, 0, 0, 5}}};
    const Table table{"t", {numbers("x", {0, 1}), numbers("y", {8, 10}), numbers("z", {2, 2})}};
    const Metrics metrics = evaluateTable(model, table).metrics;
    EXPECT_DOUBLE_EQ(metrics.targets.at(0).rmse, 0);
    EXPECT_DOUBLE_EQ(metrics.targets.at(1).rmse, 3);
    EXPECT_TRUE(std::isnan(metrics.targets.at(1).r2));
    EXPECT_DOUBLE_EQ(metrics.overall.rmse, std::sqrt(4.5));
}

TEST(Metrics, DoNotHideARowThatTheNetworkFailsOn)
{
    Model model = lineModel();
    model.lead().topology.layers[0].activation = Expression::parse("sqrt(x)");
    const Metrics metrics = evaluateTable(model, {"t", {numbers("x", {0, 1}), numbers("y", {8, 10})}}).metrics;
    EXPECT_EQ(metrics.overall.rmse, HUGE_VAL);
    EXPECT_EQ(metrics.overall.maxError, HUGE_VAL);
}

TEST(Metrics, CountAnUnknownClassAsWrong)
{
    const Table table{"t", {numbers("x", {-1, 1, 1, -1}), categories("kind", {0, 1, 0, 2}, {"a", "b", "c"})}};
    EXPECT_DOUBLE_EQ(evaluateTable(signModel({"a", "b"}), table).metrics.accuracy, 0.5);
}

TEST(Metrics, NeedARowToScore)
{
    const Table table{"t", {numbers("x", {0}), numbers("y", {std::nan("")})}};
    EXPECT_THROW(static_cast<void>(evaluateTable(lineModel(), table)), InputError);
}

TEST(Baselines, AreTheTrainingMeanAndLeastSquares)
{
    // Over the first four rows the mean is 2.5, and the best line 1.3 + 0.8x.
    const Baselines baselines = scoreBaselines(datasetOf(
        {numbers("x", {0, 1, 2, 3, 4}), numbers("y", {1, 3, 2, 4, 10})}, {.holdout = 0.2, .split = SplitKind::Last}));
    EXPECT_NEAR(baselines.constant.training.overall.rmse, std::sqrt(1.25), 1e-12);
    EXPECT_NEAR(baselines.constant.heldOut.value().overall.rmse, 7.5, 1e-12);
    EXPECT_NEAR(baselines.linear.training.overall.rmse, std::sqrt(1.8 / 4), 1e-6);
    EXPECT_NEAR(baselines.linear.heldOut.value().overall.rmse, 5.5, 1e-6);
}

TEST(Baselines, FitInputsThatDependOnEachOtherOrOutnumberTheRows)
{
    const Dataset levels =
        datasetOf({categories("c", {0, 1, 2, 0, 1, 2}, {"a", "b", "c"}), numbers("y", {1, 5, 2, 3, 7, 4})});
    EXPECT_NEAR(scoreBaselines(levels).linear.training.overall.rmse, 1, 1e-6);

    std::mt19937 random(1);
    std::vector<Column> wide;
    for (int column = 0; column < 30; ++column) {
        for (double& value : wide.emplace_back(numbers(generatedColumnName(column), std::vector<double>(8))).values)
            value = static_cast<double>(random()) / std::mt19937::max();
    }
    EXPECT_LT(scoreBaselines(datasetOf(wide)).linear.training.overall.rmse, 1e-5);
}

TEST(Baselines, SeparateAMiddleClass)
{
    // Least squares on the classes would hardly ever choose the middle one.
    Column x = numbers("x", {});
    Column kind = categories("kind", {}, {"a", "b", "c"});
    for (int row = 0; row < 100; ++row) {
        kind.values.push_back(row < 30 ? 0 : (row < 60 ? 1 : 2));
        x.values.push_back(kind.values.back() + 0.01 * (row % 10));
    }
    const Baselines baselines = scoreBaselines(datasetOf({x, kind}));
    EXPECT_DOUBLE_EQ(baselines.constant.training.accuracy, 0.4);
    EXPECT_DOUBLE_EQ(baselines.linear.training.accuracy, 1);
}

} // namespace
} // namespace lehr::test
