#include "core/data/dataset.h"
#include "core/data/random_sequence.h"
#include "tests/data/tables.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace lehr::test {
namespace {

using Rule = std::function<double(double a, double b, double noise)>;

/// Two inputs from 0 to 1, of which the first is then stretched, and a target.
std::shared_ptr<Table> ruledTable(const Rule& rule, std::uint64_t seed, const std::string& firstName = "a",
                                  double stretch = 1)
{
    RandomSequence random(seed);
    auto table = tableOf({numbers(firstName, {}), numbers("b", {}), numbers("y", {})});
    for (int row = 0; row < 300; ++row) {
        const double a = random.uniform();
        const double b = random.uniform();
        table->columns[0].values.push_back(stretch * a);
        table->columns[1].values.push_back(b);
        table->columns[2].values.push_back(rule(a, b, random.uniform() + random.uniform() - 1));
    }
    return table;
}

std::string decisionsOn(const std::shared_ptr<Table>& table, const DataOptions& options = {})
{
    std::string codes;
    for (const Warning& warning : makeDataset(table, options).warnings)
        codes += warning.code;
    return codes;
}

TEST(Treatments, FollowTheKindOfTargetAndLeaveItsLookAlikesAlone)
{
    constexpr double pi = std::numbers::pi;
    const std::vector<std::pair<const char*, Rule>> cases{
        {"", [](double a, double b, double noise) { return a * b + noise; }},
        {"", [](double, double, double noise) { return std::exp(3 * noise); }},
        {"log-scale", [](double a, double b, double) { return std::pow(10, 4 * a + b - 9); }},
        {"zero-floor", [](double a, double b, double noise) { return std::max(a - b + noise / 9, 0.0); }},
        {"zero-floor",
         [](double a, double b, double noise) { return std::max(std::round(9 * a * b + 2 * noise), 0.0); }},
        {"cyclic", [](double a, double b, double noise) { return std::fmod(300 + 90 * a + 40 * b + 5 * noise, 360); }},
        {"cyclic", [](double a, double b, double) { return std::remainder(9 * a + b, 2 * pi); }},
        {"", [](double a, double b, double) { return 180 + 180 * std::sin(6 * a + b); }},
        {"", [](double, double, double noise) { return std::fmod(1e6 * (noise + 1), 360); }},
        {"class-codes",
         [](double a, double b, double) { return std::array{3, 1, 4, 2}[(a < 0.5 ? 0 : 2) + (b < 0.5 ? 0 : 1)]; }},
        {"class-codes", [](double a, double b, double) { return a + b < 0.8   ? 20
                                                                : a + b < 1.2 ? 10
                                                                              : 70; }},
        {"", [](double a, double b, double) { return 1 + std::floor(2.5 * (a + b)); }},
        {"", [](double a, double b, double noise) { return std::round(3 + 2 * (a + b) + 1.5 * noise); }},
    };
    for (std::size_t index = 0; index < cases.size(); ++index) {
        for (const std::uint64_t seed : {1, 2, 3})
            EXPECT_EQ(decisionsOn(ruledTable(cases[index].second, seed)), cases[index].first)
                << index << ", seed " << seed;
    }
    const DataOptions plain{
        .logScale = {noColumns}, .cyclic = {noColumns}, .task = Task::Regression, .zeroFloor = false};
    for (const auto& [code, rule] : cases)
        EXPECT_EQ(decisionsOn(ruledTable(rule, 1), plain), "") << code;
}

TEST(Treatments, AnInputIsCyclicIfItIsNamedAsAnAngleAndTheTargetAgrees)
{
    const Rule periodic = [](double a, double b, double) { return std::cos(2 * std::numbers::pi * a) + b / 4; };
    EXPECT_EQ(decisionsOn(ruledTable(periodic, 1, "wind direction", 360)), "cyclic");
    EXPECT_EQ(decisionsOn(ruledTable(periodic, 1, "length", 360)), "");
    EXPECT_EQ(decisionsOn(ruledTable([](double a, double b, double) { return a + b / 2; }, 1, "shaft angle", 360)), "");
}

TEST(Treatments, AWildCellIsNamedAndLeftOutOnEitherSideOfTheSplit)
{
    const Rule rule = [](double a, double b, double) { return a + std::sin(3 * b); };
    const Dataset clean = makeDataset(ruledTable(rule, 1), {});
    for (const std::size_t column : {0, 2}) {
        for (const std::uint32_t row : {clean.training.tableRows[0], clean.heldOut.tableRows[0]}) {
            const auto table = ruledTable(rule, 1);
            table->columns[column].values[row] = column == 0 ? 1e6 : -500;
            const Dataset dataset = makeDataset(table, {});
            ASSERT_EQ(dataset.warnings.size(), 1U);
            EXPECT_THAT(dataset.warnings[0].text, testing::HasSubstr("row " + std::to_string(row + 1) + ':'));
            EXPECT_EQ(dataset.training.rowCount() + dataset.heldOut.rowCount(), 299U);
            EXPECT_NEAR(dataset.encoding.inputs[0].scale, clean.encoding.inputs[0].scale, 0.01);
            EXPECT_NEAR(dataset.encoding.targets[0].scale, clean.encoding.targets[0].scale, 0.01);
            EXPECT_EQ(decisionsOn(table, {.dropsWildRows = false}).find("wild"), std::string::npos);
        }
    }
}

TEST(Treatments, HeldOutRowsDecideNothing)
{
    const auto table = ruledTable([](double a, double b, double) { return std::pow(10, 4 * a + b); }, 1);
    const Dataset before = makeDataset(table, {});
    for (const std::uint32_t row : before.heldOut.tableRows)
        table->columns[0].values[row] = table->columns[2].values[row] = 1e9 + row;
    const Dataset after = makeDataset(table, {});
    EXPECT_EQ(after.encoding, before.encoding);
    EXPECT_EQ(after.heldOut.rowCount(), before.heldOut.rowCount());
}

} // namespace
} // namespace lehr::test
