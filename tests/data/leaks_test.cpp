// The ways in which held-out rows can come to be known, and so flatter a model.
#include "core/data/random_sequence.h"
#include "core/data/run_rows.h"
#include "tests/data/tables.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

namespace lehr::test {
namespace {

/// The same for the same seed and key.
double scatter(int key, int seed = 0)
{
    return RandomSequence(1000 * seed + key).uniform();
}

Column scattered(std::string name, int seed, int period = 200)
{
    return generated(std::move(name), 200, [=](int row) { return scatter(row % period, seed); });
}

Column timeColumn(const std::function<double(int)>& minuteOfRow)
{
    Column column = generated("when", 200, [&](int row) { return 1.7e9 + 60 * minuteOfRow(row); });
    column.type = ColumnType::Time;
    return column;
}

/// Of the rows with each remainder: their folds, and -1 if some are held out.
std::map<std::uint32_t, std::set<int>> placesByRemainder(const Dataset& dataset, int period)
{
    std::map<std::uint32_t, std::set<int>> places;
    for (std::uint32_t row = 0; const std::int8_t place : rowsOf(dataset).places)
        places[row++ % period].insert(place);
    return places;
}

TEST(EqualRows, StayOnOneSideOfEverySplitAndFold)
{
    const auto table = tableOf({generated("id", 200, [](int row) { return row; }),
                                generated("batch", 200, [](int row) { return row / 5; }), scattered("a", 1, 170),
                                scattered("y", 2, 170)});
    for (const SplitKind kind : {SplitKind::Automatic, SplitKind::Random, SplitKind::Last, SplitKind::Group}) {
        const Dataset dataset = makeDataset(table, {.ignored = {"batch"}, .split = kind, .groupColumn = "batch"});
        EXPECT_THAT(placesByRemainder(dataset, 170), testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
        EXPECT_GT(dataset.heldOut.rowCount(), 0);
    }
    EXPECT_EQ(makeDataset(table, {.ignored = {"batch"}}).heldOut.rowCount(), 40);
    EXPECT_THAT(placesByRemainder(makeDataset(table, {.ignored = {"batch"}, .equalRows = EqualRows::Apart}), 170),
                testing::Contains(testing::Pair(testing::_, testing::SizeIs(2))));
}

TEST(EqualRows, IncludeReplicatesWhoseTargetsDifferALittle)
{
    const auto table =
        tableOf({generated("rep", 200, [](int row) { return row / 40; }), scattered("a", 1, 40), scattered("b", 2, 40),
                 generated("y", 200, [](int row) { return scatter(row % 40) + scatter(row, 3) / 100; })});
    EXPECT_THAT(placesByRemainder(makeDataset(table, {}), 40),
                testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
}

TEST(TimeSplit, FollowsAYearAMonthAndADay)
{
    const auto table = tableOf({generated("year", 200, [](int row) { return 2023 + row / 120; }),
                                generated("month", 200, [](int row) { return row / 10 % 12 + 1; }),
                                generated("day", 200, [](int row) { return row % 10 + 1; }), scattered("y", 2)});
    EXPECT_THAT(makeDataset(table, {}).heldOut.tableRows, testing::Each(testing::Ge(160)));
}

TEST(TargetCopies, IncludeAColumnThatMarksOneClass)
{
    Column state = generated("state", 200, [](int row) { return row % 3; });
    state.type = ColumnType::Category;
    state.labels = {"broken", "ok", "worn"};
    const auto table =
        tableOf({scattered("a", 1), generated("is_worn", 200, [](int row) { return row % 3 == 2; }), state});
    EXPECT_EQ(makeDataset(table, {}).columns[1].reason, "it is a copy of the target");
}

TEST(EqualRows, ThatChanceExplainsAreSplitLikeAnyOthers)
{
    const auto coin = [](const char* name, int seed) {
        return generated(name, 400, [=](int row) { return scatter(row, seed) < 0.5; });
    };
    const auto table = tableOf({coin("a", 1), coin("b", 2), coin("y", 3)});
    const Dataset dataset = makeDataset(table, {});
    EXPECT_EQ(dataset.heldOut.tableRows, makeDataset(table, {.equalRows = EqualRows::Apart}).heldOut.tableRows);
    EXPECT_THAT(sentencesOf(dataset.warnings), testing::IsEmpty());
}

TEST(TimeSplit, ALogHoldsOutItsNewestRowsWhicheverWayItRuns)
{
    const auto heldOut = [](Column time) {
        return makeDataset(tableOf({std::move(time), scattered("a", 1), scattered("y", 2)}), {}).heldOut.tableRows;
    };
    using testing::Each;
    EXPECT_THAT(heldOut(timeColumn([](int row) { return row; })), Each(testing::Ge(160)));
    EXPECT_THAT(heldOut(timeColumn([](int row) { return -row; })), Each(testing::Lt(40)));
    EXPECT_THAT(heldOut(generated("time_s", 200, [](int row) { return row / 4.0; })), Each(testing::Ge(160)));
    for (const std::uint32_t row : heldOut(timeColumn([](int row) { return row % 100; }))) // Two loggers, end to end.
        EXPECT_GE(row % 100, 80);
}

TEST(TimeSplit, ASweepOrAShuffledTableIsSplitAtRandom)
{
    const Column setting = generated("volts", 200, [](int row) { return row / 8.0; });
    const Column wave = generated("y", 200, [](int row) { return std::sin(row / 9.0); });
    const Column clock = timeColumn([](int row) { return row; });
    for (const std::vector<Column>& columns : std::vector<std::vector<Column>>{
             {setting, wave},
             {setting, scattered("a", 1), wave},
             {clock, setting, wave},
             {clock, setting, scattered("ambient", 1), generated("y", 200, [](int row) { return row * row; })},
             {generated("time", 200, [](int row) { return row / 8.0; }), wave},
             {generated("cure time", 200, [](int row) { return row / 8.0; }), scattered("a", 1), wave},
             {timeColumn([](int row) { return scatter(row); }), scattered("a", 1), wave}}) {
        const Dataset dataset = makeDataset(tableOf(columns), {});
        EXPECT_EQ(dataset.split, SplitKind::Random) << columns[0].name << ", " << columns[1].name;
        EXPECT_THAT(sentencesOf(dataset.warnings), testing::IsEmpty());
    }
    EXPECT_EQ(makeDataset(tableOf({clock, wave}), {.split = SplitKind::Random}).split, SplitKind::Random);
}

TEST(Giveaways, AreLeftOutUnlessKept)
{
    const Column number = scattered("temp_c", 2);
    const Column flag = generated("failed", 200, [](int row) { return scatter(row, 3) < 0.4; });
    std::vector<std::string> relabelled;
    relabelled.reserve(flag.values.size());
    for (const double value : flag.values)
        relabelled.emplace_back(value > 0 ? "bad" : "good");
    const auto shuffledRow = [](int row) { return row * 77 % 200; };

    for (const auto& [giveaway, target] : std::vector<std::pair<Column, Column>>{
             {generated("column1", 200, [](int row) { return 3 * row + row % 2; }), number},
             {generated("Unnamed: 0", 200, shuffledRow), number},
             {generated("index", 200, shuffledRow), number},
             {numbers("result", number.values), number},
             {generated("temp_f", 200, [&](int row) { return 32 + 1.8 * number.values[row]; }), number},
             {words("state", relabelled), flag},
             {generated("code", 200, [&](int row) { return 7 - 2 * flag.values[row]; }), flag}}) {
        const auto table = tableOf({giveaway, scattered("a", 1), target});
        const Dataset dataset = makeDataset(table, {});
        EXPECT_EQ(dataset.columns[0].role, Role::Ignored) << giveaway.name;
        EXPECT_THAT(sentencesOf(dataset.warnings), testing::ElementsAre(testing::HasSubstr("--keep")));
        EXPECT_EQ(makeDataset(table, {.kept = {giveaway.name}}).columns[0].role, Role::Input);
    }
}

TEST(Giveaways, ASensorThatIsBeingCalibratedStaysAnInput)
{
    const Column truth = scattered("reference", 2);
    const Column reading =
        generated("reading", 200, [&](int row) { return 1.001 * truth.values[row] + 1e-4 * scatter(row); });
    EXPECT_EQ(makeDataset(tableOf({reading, scattered("ambient", 1), truth}), {}).columns[0].role, Role::Input);
}

TEST(RunRows, NeverShowATrainedRowAsHeldOut)
{
    const auto table = tableOf({scattered("a", 1), scattered("y", 2)});
    const Dataset dataset = makeDataset(table, {});
    const auto restored = [&](const std::function<void(Column&)>& change) {
        const auto changed = std::make_shared<Table>(*table);
        std::ranges::for_each(changed->columns, change);
        return restoreDataset(rowsOf(dataset), dataset.encoding, changed, nullptr);
    };
    EXPECT_EQ(rowsOf(restored([](Column&) {})), rowsOf(dataset));

    RowList heldOut = dataset.heldOut.tableRows;
    heldOut.push_back(200);
    const Dataset longer = restored([](Column& column) { column.values.push_back(0.5); });
    EXPECT_EQ(longer.heldOut.tableRows, heldOut);
    EXPECT_THAT(longer.caveat, testing::HasSubstr("gained 1 row"));

    const Dataset reversed = restored([](Column& column) { std::ranges::reverse(column.values); });
    EXPECT_EQ(reversed.heldOut.rowCount(), 0);
    EXPECT_THAT(reversed.caveat, testing::HasSubstr("an earlier table"));
}

} // namespace
} // namespace lehr::test
