#include "core/data/dataset.h"
#include "core/data/random_sequence.h"
#include "tests/data/tables.h"

#include <gmock/gmock.h>

#include <map>

namespace lehr::test {
namespace {

/// Thirty groups of ten rows. Every tenth row is of the rare class.
std::shared_ptr<Table> groupedTable()
{
    return tableOf({generated("group", 300, [](int row) { return row - row % 10; }),
                    generated("x", 300, [](int row) { return row * 0.5; }),
                    generated("class", 300, [](int row) { return row % 10 == 0; })});
}

TEST(Split, TheRandomSequenceIsSplitMix64)
{
    EXPECT_EQ(RandomSequence(0).next(), 0xE220A8397B1DCDAF);
}

TEST(Split, RandomRowsAndFoldsKeepTheClassProportions)
{
    const Dataset dataset = makeDataset(groupedTable(), {});
    std::set<std::uint32_t> all(dataset.heldOut.tableRows.begin(), dataset.heldOut.tableRows.end());
    EXPECT_EQ(all.size(), 60);
    std::array<int, foldCount> rare{};
    for (std::size_t index = 0; index < dataset.training.rowCount(); ++index) {
        all.insert(dataset.training.tableRows[index]);
        rare.at(dataset.training.folds[index]) += dataset.training.tableRows[index] % 10 == 0 ? 1 : 0;
    }
    EXPECT_EQ(all.size(), 300);
    EXPECT_THAT(rare, testing::Each(4));
    EXPECT_EQ(makeDataset(groupedTable(), {}).training.tableRows, dataset.training.tableRows);
    EXPECT_NE(makeDataset(groupedTable(), {.splitSeed = 2}).heldOut.tableRows, dataset.heldOut.tableRows);
}

TEST(Split, LastHoldsOutTheEndAndFoldsAreStretchesOfTime)
{
    const Dataset dataset = makeDataset(groupedTable(), {.split = SplitKind::Last});
    EXPECT_EQ(dataset.heldOut.tableRows.front(), 240);
    for (std::size_t index = 0; index < dataset.training.rowCount(); ++index)
        EXPECT_EQ(dataset.training.folds[index], 5 - dataset.training.tableRows[index] / 40);
    EXPECT_EQ(dataset.validatingFolds(), 1) << "Only the newest rows validate.";
}

TEST(Split, AGroupIsNeverDivided)
{
    const Dataset dataset = makeDataset(groupedTable(), {.split = SplitKind::Group, .groupColumn = "group"});
    EXPECT_EQ(dataset.heldOut.rowCount(), 60);
    std::map<std::uint32_t, std::set<int>> places;
    for (const std::uint32_t row : dataset.heldOut.tableRows)
        places[row / 10].insert(-1);
    for (std::size_t index = 0; index < dataset.training.rowCount(); ++index)
        places[dataset.training.tableRows[index] / 10].insert(dataset.training.folds[index]);
    EXPECT_THAT(places, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
}

TEST(Split, TwoGroupsGiveOneEach)
{
    const auto table = groupedTable();
    table->columns[0] = generated("group", 300, [](int row) { return row < 160; });
    const Dataset dataset = makeDataset(table, {.split = SplitKind::Group, .groupColumn = "group"});
    EXPECT_EQ(dataset.heldOut.rowCount(), 140);
    EXPECT_THAT(sentencesOf(dataset.warnings), testing::Contains(testing::HasSubstr("fewer than 6 groups")));
}

TEST(Split, HeldOutRowsInfluenceNothing)
{
    for (const char* target : {"x", "class"}) {
        const DataOptions options{.targets = {target}, .split = SplitKind::Last};
        const auto changed = groupedTable();
        for (Column& column : changed->columns)
            std::fill(column.values.begin() + 240, column.values.end(), 777);
        const Dataset before = makeDataset(groupedTable(), options);
        const Dataset after = makeDataset(changed, options);
        EXPECT_TRUE(before.encoding == after.encoding);
        EXPECT_EQ(before.training.inputs, after.training.inputs);
        EXPECT_EQ(before.training.targets, after.training.targets);
        EXPECT_EQ(before.training.folds, after.training.folds);
    }
}

TEST(Split, ATestTableSuppliesTheHeldOutRows)
{
    const auto test = tableOf({numbers("class", {1}), numbers("x", {2}), numbers("group", {3})});
    const Dataset dataset = makeDataset(groupedTable(), {}, {}, test);
    EXPECT_EQ(dataset.training.rowCount(), 300);
    EXPECT_EQ(dataset.heldOutTable, test);
    EXPECT_THAT(dataset.heldOut.targets, testing::ElementsAre(0, 1));
}

} // namespace
} // namespace lehr::test
