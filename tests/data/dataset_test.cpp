#include "core/data/column_summary.h"
#include "core/data/dataset.h"
#include "core/data/examples.h"
#include "tests/data/tables.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// "i" for an input, "t" for a target, and the reason in brackets for a column that is left out.
std::string rolesText(const std::shared_ptr<Table>& table, const DataOptions& options = {})
{
    std::string text;
    for (const ColumnUse& use : makeDataset(table, options).columns)
        text += use.role == Role::Input ? "i" : use.role == Role::Target ? "t" : "(" + use.reason + ")";
    return text;
}

const Column& columnX()
{
    static const Column column = numbers("x", {1, 2, 4, 9});
    return column;
}

const Column& columnY()
{
    static const Column column = numbers("y", {5, 3, 8, 4});
    return column;
}

TEST(Roles, UselessColumnsAreLeftOutWithTheReason)
{
    const auto table = tableOf({numbers("SampleID", {7, 3, 9, 4}), numbers("supply", {5, 5, gap, 5}), columnX(),
                                numbers("rare", {gap, 1, gap, gap}), columnY(),
                                words("note", {"a", "b", "c", "d"}, ColumnType::Text)});
    EXPECT_EQ(rolesText(table), "(it is an identifier)(it never changes)i(it is mostly missing)t(it is free text)");
    EXPECT_EQ(rolesText(table, {.targets = {"3"}, .ignored = {"NOTE", "rare", "supply"}, .kept = {"1"}}), "i()t()i()");
}

TEST(Roles, TheOnlyInputStaysAndAMeasuredIdIsNoIdentifier)
{
    EXPECT_EQ(rolesText(tableOf({numbers("id", {1, 2, 3, 4}), columnY()})), "it");
    EXPECT_EQ(rolesText(tableOf({numbers("Id", {0.1, 0.2, 0.4, 0.3}), columnX(), columnY()})), "iit");
}

TEST(Roles, ATimeIsNotTheDefaultTarget)
{
    EXPECT_EQ(rolesText(tableOf({columnY(), {"when", ColumnType::Time, {1e9, 3e9, 2e9, 4e9}}})), "ti");
    EXPECT_EQ(rolesText(tableOf({columnY(), {"lap", ColumnType::Time, {95, 87, 102, 91}}})), "it");
}

TEST(Roles, AnExactNameBeatsANumberAndAFileMayDeclareItsTargets)
{
    const auto table = tableOf({columnX(), numbers("1", {3, 1, 2, 7}), columnY()});
    EXPECT_EQ(rolesText(table, {.targets = {"1"}}), "iti");
    table->declaredTargets = 2;
    EXPECT_EQ(rolesText(table), "itt");
}

TEST(Roles, SuspectInputsGetAWarning)
{
    const auto target = [](int row) { return std::sin(row); };
    const auto table = tableOf({generated("serial", 50, [](int row) { return 100'000 + row * row; }),
                                generated("copy", 50, [&](int row) { return 32 + 1.8 * target(row); }),
                                generated("fair", 50, [](int row) { return row % 7; }), generated("y", 50, target)});
    EXPECT_THAT(sentencesOf(makeDataset(table, {}).warnings),
                ElementsAre(HasSubstr("\"serial\" looks like an identifier"), HasSubstr("\"copy\" nearly equals")));
}

TEST(Dataset, BadOptionsNameTheCause)
{
    const auto table = tableOf({numbers("x", {1, 0, 4, 9}), words("c", {"a", "b", "a", "b"}), columnY()});
    const std::vector<std::pair<DataOptions, const char*>> faults{
        {{.targets = {"z"}}, "no column \"z\". It has 3 columns: \"x\", \"c\", \"y\""},
        {{.targets = {"y"}, .ignored = {"y"}}, "both a target and ignored"},
        {{.ignored = {"x", "c"}}, "no column left as an input"},
        {{.targets = {"c", "y"}}, "one target"},
        {{.targets = {"c"}, .task = Task::Regression}, "\"c\" holds categories"},
        {{.logScale = {"x"}}, "\"x\" is 0 in row 2"},
        {{.holdout = 1}, "held-out share is 1"},
    };
    for (const auto& fault : faults)
        EXPECT_THAT(refusalOf([&] { return makeDataset(table, fault.first); }), HasSubstr(fault.second));
}

TEST(Dataset, NumbersAreStandardisedAtAnyMagnitude)
{
    for (const double unit : {1.0, 1e200, 1e-200}) {
        const Dataset dataset = makeDataset(tableOf({numbers("x", {unit, 3 * unit, unit, 3 * unit}), columnY()}), {});
        EXPECT_THAT(dataset.training.inputs, testing::UnorderedElementsAre(-1, -1, 1, 1));
    }
    const Dataset plain = makeDataset(tableOf({columnX(), columnY()}), {}, {.scalesTargets = false});
    EXPECT_THAT(plain.training.targets, testing::UnorderedElementsAreArray(columnY().values));
}

TEST(Dataset, ALogScaleSpacesDecadesEvenly)
{
    const Dataset dataset = makeDataset(tableOf({columnX(), numbers("y", {1, 10, 100, 1000})}), {.logScale = {"y"}});
    const Feature& target = dataset.encoding.targets[0];
    EXPECT_NEAR(target.toAxis(10), -target.toAxis(100), 1e-12);
    EXPECT_NEAR(target.fromAxis(target.toAxis(37)), 37, 1e-12);
}

TEST(Dataset, MissingValuesAreFilledOrDropped)
{
    const auto table = tableOf(
        {numbers("x", {1, gap, 3, 50, 2}), words("c", {"b", "a", "", "a", "a"}), numbers("y", {1, 2, 3, gap, 4})});
    const Dataset filled = makeDataset(table, {.holdout = 0});
    EXPECT_EQ(filled.training.rowCount(), 4);
    EXPECT_EQ(filled.encoding.inputs[0].offset, 2);
    EXPECT_THAT(filled.encoding.inputs[1].levels, ElementsAre("", "a", "b"));
    EXPECT_THAT(sentencesOf(filled.warnings), Contains("Dropped 1 row with a missing target."));
    EXPECT_THAT(makeDataset(table, {.missing = MissingInputs::Drop}).training.tableRows,
                testing::UnorderedElementsAre(0, 4));
}

TEST(Dataset, ATwoValuedTargetIsAClassInItsOwnSpelling)
{
    const auto table = tableOf({columnX(), numbers("y", {2, 10, 2, 10})});
    table->columns[1].spellings = {{2, "2.0"}};
    const Encoding encoding = makeDataset(table, {}).encoding;
    EXPECT_EQ(encoding.task, Task::Classification);
    EXPECT_THAT(encoding.targets[0].levels, ElementsAre("2.0", "10"));
    EXPECT_EQ(makeDataset(table, {.task = Task::Regression}).encoding.outputWidth(), 1);
}

TEST(ColumnSummary, CountsAndBins)
{
    const ColumnSummary summary = summarise(numbers("x", {0, 1, gap, 3, 4}), 2);
    EXPECT_EQ(summary.missing, 1);
    EXPECT_THAT((std::array{summary.minimum, summary.maximum, summary.mean}), ElementsAre(0, 4, 2));
    EXPECT_THAT(summary.histogram, ElementsAre(2, 2));
    EXPECT_THAT(summarise(words("c", {"b", "a", "b", ""})).histogram, ElementsAre(1, 2));
}

TEST(Examples, AreReadyToTrain)
{
    std::vector<std::string> shapes;
    for (const Example& example : examples()) {
        const Dataset dataset = makeDataset(std::make_shared<Table>(example.makeTable()), example.data);
        shapes.push_back(testing::PrintToString(std::vector<std::size_t>{
            dataset.training.rowCount(), dataset.heldOut.rowCount(), dataset.encoding.inputs.size(),
            static_cast<std::size_t>(dataset.encoding.outputWidth())}));
    }
    EXPECT_THAT(shapes,
                ElementsAre("{ 256, 0, 1, 1 }", "{ 1024, 0, 2, 1 }", "{ 4000, 0, 3, 3 }", "{ 770, 0, 2, 2 }",
                            "{ 301, 0, 1, 1 }", "{ 274, 68, 5, 3 }", "{ 318, 80, 7, 1 }", "{ 2389, 593, 12, 1 }"));
    EXPECT_EQ(findExample("sqrt").makeTable().columns[1].values[64], 0.5);
    EXPECT_EQ(summarise(findExample("or").makeTable().columns[2]).mean, 0.75);
    EXPECT_NEAR(summarise(findExample("sort").makeTable().columns[3]).mean, 0.25, 0.01);
    EXPECT_THAT(refusalOf([] { return findExample("xor"); }), HasSubstr("sqrt, or, sort"));
}

} // namespace
} // namespace lehr::test
