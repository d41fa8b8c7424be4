#include "core/compute/scoring.h"
#include "core/model/linear_fit.h"
#include "core/project/verbs.h"
#include "tests/cli/tables.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

using Noise = std::function<double(RandomSequence&)>;

/// y = 3a + 2 for the second machine + noise. The second input is skewed, and has no effect.
Table processTable(int rows, std::uint64_t seed, const Noise& noise, double shiftOfA = 0)
{
    RandomSequence random(seed);
    Table table{"process", {{"a"}, {"b"}, {"machine", ColumnType::Category, {}, {"M1", "M2"}}, {"y"}}};
    for (int row = 0; row < rows; ++row) {
        const double a = normal(random) + shiftOfA;
        const double machine = random.uniform() < 0.3 ? 1 : 0;
        for (std::size_t column = 0;
             const double value : {a, -std::log(1 - random.uniform()), machine, 3 * a + 2 * machine + noise(random)})
            table.columns[column++].values.push_back(value);
    }
    return table;
}

/// The exact linear fit stands in for a trained network, so that hundreds of runs are quick.
Project fittedProject(Table table)
{
    Project project{.table = std::make_shared<const Table>(std::move(table)),
                    .data = {.logScale = {noColumns}},
                    .design = {.hidden = std::vector<int>()}};
    const Dataset dataset = datasetOf(project);
    lehr::Run run{.model = fitLinearModel(dataset), .rows = rowsOf(dataset)};
    run.model.domain = describeDomain(dataset);
    run.summary.scores = score(run.model, dataset);
    addRun(project, run);
    return project;
}

TEST(Drift, FreshRowsSeldomRaiseTheAlarm)
{
    const Noise heavyTailed = [](RandomSequence& random) { return normal(random) * std::exp(normal(random)); };
    for (const Noise& noise : {Noise(normal), heavyTailed}) {
        constexpr int tables = 300;
        int alarms = 0;
        for (int seed = 0; seed < tables; ++seed) {
            const Project project = fittedProject(processTable(seed % 2 == 0 ? 80 : 400, seed, noise));
            alarms += evaluate(project, processTable(std::array{8, 60, 500}[seed % 3], 1000 + seed, noise))
                              .drift->isAlarming()
                          ? 1
                          : 0;
        }
        EXPECT_LE(alarms, tables / 20);
        RecordProperty(noise.target_type() == heavyTailed.target_type() ? "heavyTailed" : "normal", alarms);
    }
}

TEST(Drift, NoticesAShiftAFewWildErrorsAndAMovedInput)
{
    const Project project = fittedProject(processTable(1000, 1, normal));
    const Drift shifted =
        *evaluate(project, processTable(30, 2, [](RandomSequence& random) { return normal(random) + 2; })).drift;
    EXPECT_EQ(shifted.hasDrifted, true);
    EXPECT_THAT(shifted.sentences, testing::HasSubstr("higher than predicted"));
    const Noise sometimesWild = [](RandomSequence& random) {
        return normal(random) + (random.uniform() < 0.12 ? 9 : 0);
    };
    EXPECT_EQ(evaluate(project, processTable(200, 3, sometimesWild)).drift->hasDrifted, true);

    Table moved = processTable(100, 4, normal, -1);
    const Drift drift = *evaluate(project, moved).drift;
    EXPECT_EQ(drift.hasDrifted, false);
    EXPECT_THAT(drift.sentences, testing::EndsWith(R"(An input has moved: "a" (lower).)"));
    std::ranges::fill(moved.columns[2].values, 1);
    EXPECT_EQ(evaluate(project, moved).drift->movedInputs.back().change, R"(more often "M2")");
}

TEST(SideBySide, TheIntervalHoldsTheTrueDifference)
{
    Project project = fittedProject(processTable(2000, 1, normal));
    lehr::Run worse = *project.current();
    worse.model.lead().members[0].values.back() += 0.15F;
    addRun(project, worse);
    const Table many = processTable(40'000, 2, normal);
    const PairedDifference truth = compareRuns(project, {}, &many).pairs.at(0);
    ASSERT_TRUE(truth.isClear());
    int held = 0;
    for (int seed = 0; seed < 200; ++seed) {
        const Table few = processTable(100, 10 + seed, normal);
        const PairedDifference pair = compareRuns(project, {}, &few).pairs.at(0);
        const double difference = pair.first == truth.first ? truth.difference : -truth.difference;
        held += pair.low <= difference && difference <= pair.high ? 1 : 0;
    }
    EXPECT_THAT(held, testing::AllOf(testing::Ge(183), testing::Le(198)));
}

} // namespace
} // namespace lehr::test
