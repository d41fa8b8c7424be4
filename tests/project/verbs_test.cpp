#include "core/data/random_sequence.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

using testing::Contains;
using testing::Field;

/// The first rows are the same whatever their number.
std::shared_ptr<const Table> wavyTable(int rows, double shift = 0, double waviness = 1)
{
    RandomSequence random(4);
    Table table{"wavy", {{"a"}, {"b"}, {"y"}}};
    for (int row = 0; row < rows; ++row) {
        const double a = random.uniform();
        const double b = random.uniform();
        table.columns[0].values.push_back(a);
        table.columns[1].values.push_back(b);
        table.columns[2].values.push_back(waviness * std::sin(9 * a) + b + shift + random.uniform() / 100);
    }
    return std::make_shared<const Table>(std::move(table));
}

auto hasWarning(const char* code)
{
    return Contains(Field(&Warning::code, code));
}

class Verbs : public testing::Test {
protected:
    std::shared_ptr<const lehr::Run> trainAfresh() { return train(project, planTraining(project)); }

    Project project{.table = wavyTable(120),
                    .design = {.hidden = {{8}}},
                    .options = {.population = 8, .rounds = 12, .devices = "host"}};
};

TEST_F(Verbs, TrainingOnKeepsTheWeightsTheDecayAndTheRows)
{
    const auto first = trainAfresh();
    ASSERT_GT(first->summary.weightDecay, 0);
    changeSettings(project, {{{"rounds", {"1"}}, {"split-seed", {"9"}}, {"holdout", {"0.5"}}}});
    const auto next = train(project, planTrainingOn(project));
    EXPECT_EQ(next->summary.weightDecay, first->summary.weightDecay);
    EXPECT_LE(next->summary.scores.training.overall.rmse, 1.001 * first->summary.scores.training.overall.rmse);
    EXPECT_EQ(next->rows, first->rows);
    EXPECT_EQ(next->data, first->data);
    EXPECT_THAT(next->summary.warnings, hasWarning("kept-rows"));
}

TEST_F(Verbs, ACheckpointFromTheSearchForTheDecayDoesNotFreezeIt)
{
    TrainingJob job = planTraining(project);
    std::map<Phase, std::shared_ptr<const lehr::Run>> checkpoints;
    const auto keep = [&](const Progress& progress) {
        checkpoints[progress.point.phase] = std::make_shared<const lehr::Run>(job.soFar(progress));
    };
    const lehr::Run unbroken = job.run({.onProgress = keep});
    auto early = std::make_shared<lehr::Run>(*checkpoints.rbegin()->second);
    early->history.back().phase = Phase::Validating;
    early->summary.weightDecay = 23;

    ASSERT_TRUE(resumeFrom(job, early));
    const lehr::Run resumed = job.run();
    EXPECT_EQ(resumed.model.lead().members, unbroken.model.lead().members);
    EXPECT_THAT(resumed.summary.warnings, hasWarning("early-checkpoint"));

    project.design.hidden = {{9}};
    TrainingJob other = planTraining(project);
    EXPECT_FALSE(resumeFrom(other, early));
}

TEST_F(Verbs, RunsKeepTheirNumbers)
{
    project.options.rounds = 1;
    for (int count = 0; count < 4; ++count)
        trainAfresh();
    removeRun(project, indexOfRun(project, 3));
    EXPECT_EQ(project.current()->number, 4);
    removeRun(project, indexOfRun(project, 4));
    EXPECT_EQ(trainAfresh()->number, 5);
}

TEST_F(Verbs, AppendedRowsLeaveTheEarlierOnesOnTheirSides)
{
    project.options.rounds = 1;
    const std::vector<std::int8_t> before = trainAfresh()->rows.places;
    std::ignore = replaceTable(project, wavyTable(200));
    for (int run = 0; run < 2; ++run) {
        const std::vector<std::int8_t> after = trainAfresh()->rows.places;
        EXPECT_TRUE(std::ranges::equal(std::span(after).first(120), before));
        EXPECT_NEAR(std::count(after.begin() + 120, after.end(), RunRows::heldOut), 16, 8);
        removeRun(project, 0);
    }
}

TEST_F(Verbs, ATestTableScoresEveryRunAgain)
{
    const Metrics own = *trainAfresh()->summary.scores.heldOut;
    useTestTable(project, wavyTable(50, 100));
    EXPECT_EQ(project.current()->summary.scores.heldOut->rows, 50U);
    EXPECT_NEAR(project.current()->summary.scores.heldOut->overall.rmse, 100, 1);
    useTestTable(project, nullptr);
    EXPECT_NEAR(project.current()->summary.scores.heldOut->overall.rmse, own.overall.rmse, 1e-12);
}

TEST_F(Verbs, AStudySaysWhenItsTableHasChanged)
{
    project.study = {.activations = {"tanh"}, .seeds = 1, .steps = 20};
    project.options.batch = 8;
    project.comparison = std::make_shared<const Study>(compare(project));
    std::ignore = replaceTable(project, wavyTable(120));
    EXPECT_THAT(project.comparison->warnings, testing::ElementsAre(Field(&Warning::code, "unused-setting")));
    std::ignore = replaceTable(project, wavyTable(120, 1));
    EXPECT_THAT(project.comparison->warnings, hasWarning("earlier-table"));
}

TEST_F(Verbs, ARunSaysWhenALinearModelDoesAsWell)
{
    project.table = wavyTable(120, 0, 0);
    project.options = {.trainer = Trainer::Adam, .rounds = 60, .devices = "host"};
    EXPECT_THAT(warningsOf(*trainAfresh()), hasWarning("no-better-than-linear"));
}

TEST_F(Verbs, ARunOfNoRoundsHasNotFinished)
{
    project.options = {.trainer = Trainer::Adam, .batch = 1, .seconds = 1e-9, .devices = "host"};
    project.table = wavyTable(20'000);
    project.design.hidden = {512, 512}; // An epoch would take many seconds.
    const auto run = trainAfresh();
    ASSERT_EQ(run->summary.rounds, 0);
    EXPECT_EQ(run->summary.outcome, Outcome::Stopped);
    EXPECT_THAT(run->summary.warnings, hasWarning("no-rounds"));
}

} // namespace
} // namespace lehr::test
