#include "core/compute/apply_model.h"
#include "core/data/random_sequence.h"
#include "core/insight/learned_curves.h"
#include "core/model/verdict.h"
#include "core/project/project_parts.h"
#include "core/project/verbs.h"
#include "core/settings/repeat_command.h"
#include "tests/data/tables.h"
#include "tests/support/errors.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>

namespace lehr::test {
namespace {

using testing::HasSubstr;
using Named = std::vector<std::pair<std::string, std::string>>;

/// The target jumps by 2 where `step` passes 0.7, and follows `slope` gently.
Table steppedTable(int rows, double noise)
{
    RandomSequence random(3);
    std::array<std::vector<double>, 3> columns;
    for (int row = 0; row < rows; ++row) {
        columns[0].push_back(random.uniform());
        columns[1].push_back(random.uniform());
        columns[2].push_back((columns[0].back() > 0.7 ? 2 : 0) + columns[1].back() + noise * (random.uniform() - 0.5));
    }
    return {"t", {numbers("step", columns[0]), numbers("slope", columns[1]), numbers("y", columns[2])}};
}

std::shared_ptr<const Run> trainOnHost(Project& project, const Named& settings, const char* rounds = "40")
{
    changeSettings(project, givenSettings({{"rounds", rounds}, {"devices", "host"}}));
    changeSettings(project, givenSettings(settings));
    return train(project, planTraining(project));
}

std::shared_ptr<const Run> trainOnHost(Table table, const Named& settings = {}, const char* rounds = "40")
{
    Project project{.table = std::make_shared<const Table>(std::move(table))};
    return trainOnHost(project, settings, rounds);
}

class PartsInMemory : public PartWriter, public PartReader {
public:
    void add(const std::string& name, std::string_view bytes) override { m_parts[name] = bytes; }
    [[nodiscard]] bool contains(const std::string& name) override { return m_parts.contains(name); }
    std::string read(const std::string& name, std::uint64_t /*maximumSize*/) override { return m_parts.at(name); }

private:
    std::map<std::string, std::string> m_parts;
};

Project savedAndOpened(const Project& project)
{
    PartsInMemory parts;
    writeProject(parts, project);
    return readProject(parts, {});
}

TEST(Automatic, RacesRecipesAndKeepsWhatItsFoldsPredicted)
{
    Project project{.table = std::make_shared<const Table>(steppedTable(300, 0.5))};
    const auto run = trainOnHost(project, {}, "60");
    const TrainingSummary& summary = run->summary;
    ASSERT_GE(summary.candidates.size(), 3U);
    EXPECT_THAT(summary.recipe, HasSubstr(fmt::format("the mean of {} networks", run->model.networkCount())));
    EXPECT_EQ(run->model.networkCount() % foldCount, 0U);
    EXPECT_GT(summary.scores.heldOut->overall.r2, 0.9);
    EXPECT_THAT(shellLine(repeatOptions(*run, false)), testing::Not(HasSubstr("--hidden")));

    // Each is the mean of the networks that did not learn from its row.
    ASSERT_EQ(run->outOfFold.tableRows.size(), summary.scores.training.rows);
    for (const std::size_t index : {0, 100, 239}) {
        const std::uint32_t row = run->outOfFold.tableRows[index];
        Model strangers{run->model.encoding, {}};
        for (const auto& [topology, members, upbringings] : run->model.groups) {
            for (std::size_t member = 0; member < members.size(); ++member) {
                if (upbringings[member].fold == run->rows.places[row])
                    strangers.groups.push_back({topology, {members[member]}});
            }
        }
        EXPECT_NEAR(applyModel(strangers, *project.table).row(row)[0], run->outOfFold.values[index], 1e-4);
    }

    const auto opened = savedAndOpened(project).current();
    EXPECT_EQ(applyModel(opened->model, *project.table).values, applyModel(run->model, *project.table).values);
    EXPECT_EQ(opened->outOfFold.values, run->outOfFold.values);
    EXPECT_EQ(opened->summary.recipe, summary.recipe);
    EXPECT_THAT(savedAndOpened(modelAlone(*run)).current()->outOfFold.values, testing::IsEmpty());

    const auto further = train(project, planTrainingOn(project));
    EXPECT_EQ(further->model.networkCount(), run->model.networkCount());
    EXPECT_LT(further->summary.validation->overall.rmse, 1.05 * summary.validation->overall.rmse);
    project.design.hidden = {8};
    EXPECT_THAT(refusalOf([&] { return planTrainingOn(project); }), HasSubstr("train afresh"));
}

TEST(Automatic, HeldOutRowsInfluenceNothing)
{
    Table table = steppedTable(120, 0.5);
    const auto first = trainOnHost(table, {}, "25");
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (Column& column : table.columns)
            column.values[row] *= first->rows.places[row] == RunRows::heldOut ? 0.5 : 1;
    }
    const auto second = trainOnHost(table, {}, "25");
    ASSERT_TRUE(second->model.isRaced());
    EXPECT_TRUE(second->model.hasSameWeights(first->model));
    EXPECT_NE(second->summary.scores.heldOut->overall.rmse, first->summary.scores.heldOut->overall.rmse);
}

TEST(Automatic, AChosenNetworkStaysOnePlainNetwork)
{
    for (const Named& settings : std::vector<Named>{{{"hidden", "4"}},
                                                    {{"average", "1"}},
                                                    {{"weights", "int8"}},
                                                    {{"trainer", "adam"}},
                                                    {{"regularise", "off"}}}) {
        const Model model = trainOnHost(steppedTable(80, 0.5), settings, "3")->model;
        EXPECT_TRUE(model.networkCount() == 1 && !model.hasInputStage() && !model.isRaced());
    }
    EXPECT_THAT(refusalOf([] { return trainOnHost(steppedTable(80, 0.5), {{"curves", "8"}, {"trainer", "adam"}}); }),
                HasSubstr("curves"));
}

TEST(Automatic, KeepsToTheActivationAndTheCurvesThatWereGiven)
{
    const auto run = trainOnHost(steppedTable(100, 0.5), {{"activation", "sin(x)"}, {"curves", "off"}}, "30");
    ASSERT_GE(run->summary.candidates.size(), 2U);
    for (const RecipeScore& candidate : run->summary.candidates)
        EXPECT_THAT(candidate.recipe, testing::AllOf(HasSubstr("sin(x)"), testing::Not(HasSubstr("curves"))));
}

TEST(Automatic, FitsOneNetworkCloselyToATableWithoutNoise)
{
    Table table = steppedTable(200, 0);
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        table.columns[2].values[row] = std::sin(2 * table.columns[0].values[row]) * table.columns[1].values[row];
    const auto run = trainOnHost(table, {}, "300");
    EXPECT_THAT(run->summary.recipe, HasSubstr("hardly any noise"));
    EXPECT_EQ(run->model.networkCount(), 1U);
    EXPECT_LT(run->summary.scores.heldOut->overall.rmse, 1e-3);
}

TEST(Automatic, LearnsFromTheNewestRowsOfALog)
{
    const auto run = trainOnHost(steppedTable(200, 0.5), {{"split", "last"}});
    ASSERT_TRUE(run->model.isRaced());
    for (const NetworkGroup& group : run->model.groups)
        EXPECT_THAT(group.upbringings, testing::Each(testing::Field(&Upbringing::fold, noFold)));
    EXPECT_THAT(run->outOfFold.tableRows,
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(testing::Gt(120U))));
}

TEST(Automatic, EmbedsACategoryOfManyLevelsThatAPlainNetworkLeavesOut)
{
    constexpr int levelCount = 1200;
    RandomSequence random(5);
    Table table = steppedTable(8 * levelCount, 0);
    std::vector<std::string> labels;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::size_t level = random.below(levelCount);
        labels.push_back(fmt::format("part {}", level));
        table.columns[2].values[row] = table.columns[1].values[row] + std::sin(level);
    }
    table.columns[0] = words("kind", labels);

    const auto run = trainOnHost(table, {}, "30");
    EXPECT_EQ(run->model.lead().topology.inputCount, 2);
    EXPECT_GT(run->summary.scores.heldOut->overall.r2, 0.95);
    EXPECT_GT(run->summary.baselines.linear.heldOut->overall.r2, 0.9);
    const Dataset plain = makeDataset(std::make_shared<const Table>(table), {});
    EXPECT_THAT(plain.columns[0].reason, HasSubstr("automatic model"));
}

TEST(Automatic, FindsTheFewInputsThatMatterAmongMany)
{
    Table table = steppedTable(300, 0.1);
    RandomSequence random(4);
    for (int index = 0; index < 150; ++index)
        table.columns.insert(table.columns.begin(),
                             generated(fmt::format("x{}", index), 300, [&](int) { return random.uniform(); }));
    const auto run = trainOnHost(table);
    EXPECT_THAT(run->summary.recipe, testing::ContainsRegex("only [0-9] inputs"));
    EXPECT_GT(run->summary.scores.heldOut->overall.r2, 0.85);
}

TEST(Automatic, LearnsFromWhetherANumberIsMissing)
{
    Table table = steppedTable(200, 0.1);
    for (double& value : table.columns[0].values)
        value = value > 0.7 ? std::nan("") : value;
    EXPECT_GT(trainOnHost(table, {{"curves", "off"}}, "20")->summary.scores.heldOut->overall.r2, 0.99);
}

TEST(Curves, ShowWhereAnInputMatters)
{
    const auto run =
        trainOnHost(steppedTable(400, 0.1), {{"hidden", "none"}, {"curves", "21"}, {"regularise", "0.01"}});
    EXPECT_GT(run->summary.scores.heldOut->overall.r2, 1.2 * run->summary.baselines.linear.heldOut->overall.r2);
    const LearnedCurve curve = learnedCurves(run->model).at(0);
    std::vector<double> rises;
    for (std::size_t knot = 1; knot < curve.heights.size(); ++knot)
        rises.push_back(std::abs(curve.heights[knot] - curve.heights[knot - 1]));
    EXPECT_NEAR(curve.values[std::ranges::max_element(rises) - rises.begin()], 0.68, 0.06);
}

TEST(RowWeights, DecideWhichRowsTheFitFollowsUnderEveryTrainer)
{
    // Two lines, of which the upper one counts nine times as much.
    Table table{"t", {numbers("x", {}), numbers("y", {}), numbers("w", {})}};
    for (int row = 0; row < 100; ++row) {
        table.columns[0].values.push_back(row % 50 / 50.0);
        table.columns[1].values.push_back(row % 50 / 50.0 + (row < 50 ? 0 : 1));
        table.columns[2].values.push_back(row < 50 ? 1 : 9);
    }
    for (const char* trainer : {"anneal", "lm", "adam", "evolve", "classic"}) {
        const auto run = trainOnHost(table,
                                     {{"row-weights", "w"},
                                      {"hidden", "none"},
                                      {"holdout", "0"},
                                      {"trainer", trainer},
                                      {"regularise", "off"},
                                      {"learning-rate", "0.05"}},
                                     "150");
        EXPECT_EQ(run->model.encoding.inputs.size(), 1U);
        EXPECT_NEAR(applyModel(run->model, table).row(25)[0], 1.4, 0.03) << trainer;
    }
    table.columns[2].values[6] = -1;
    EXPECT_THAT(refusalOf([&] { return trainOnHost(table, {{"row-weights", "w"}, {"holdout", "0"}}); }),
                HasSubstr("\"w\" is -1 in row 7"));
    EXPECT_THAT(refusalOf([&] { return trainOnHost(table, {{"balance-classes", "on"}, {"target", "y"}}); }),
                HasSubstr("is a number"));
}

TEST(RowWeights, BalancedClassesFindARareOne)
{
    Table table = steppedTable(500, 0);
    RandomSequence random(8);
    std::vector<std::string> classes;
    for (const double step : table.columns[0].values)
        classes.emplace_back(step > 0.8 && random.uniform() < 0.25 ? "crack" : "good");
    table.columns[2] = words("state", classes);
    const auto recall = [&](const char* balance) {
        return trainOnHost(table, {{"balance-classes", balance}}, "15")->summary.scores.training.classes[0].recall();
    };
    EXPECT_LT(recall("off"), 0.5);
    EXPECT_GT(recall("on"), 0.9);
}

TEST(Automatic, IsImitatedByAPlainNetworkOnTheSameRows)
{
    Project project{.table = std::make_shared<const Table>(steppedTable(300, 0.1))};
    EXPECT_THAT(refusalOf([&] { return planDistilling(project); }), HasSubstr("no automatic model"));
    const auto teacher = trainOnHost(project, {});

    // A teacher that adds 10 shows whose answers the network learns.
    auto biased = std::make_shared<lehr::Run>(*teacher);
    biased->model.encoding.targets.front().offset += 10;
    for (const auto& [run, error] : {std::pair<std::shared_ptr<const lehr::Run>, double>(teacher, 0), {biased, 10}}) {
        Project own = project;
        own.runs = {run};
        changeSettings(own, givenSettings({{"hidden", "8"}, {"rounds", "20"}}));
        const auto student = train(own, planDistilling(own));
        EXPECT_EQ(student->model.networkCount(), 1);
        EXPECT_EQ(student->rows.places, teacher->rows.places);
        EXPECT_NEAR(student->summary.scores.heldOut.value().overall.rmse, error, 0.35);
        EXPECT_THAT(student->summary.recipe, HasSubstr("imitate run 1"));
    }
    std::ignore = replaceTable(project, std::make_shared<const Table>(steppedTable(300, 0.2)));
    EXPECT_THAT(refusalOf([&] { return planDistilling(project); }), HasSubstr("other rows"));
}

} // namespace
} // namespace lehr::test
