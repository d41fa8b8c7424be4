#include "core/data/random_sequence.h"
#include "core/insight/answers.h"
#include "core/insight/carried_roles.h"
#include "core/project/verbs.h"
#include "tests/data/tables.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

/// A vane that reads 40 degrees more than the wind, within the turn that begins at `start`.
Project vaneProject(double start, const std::string& cyclic = "wind, deg=360,vane=360")
{
    RandomSequence random(5);
    std::vector<double> winds;
    std::vector<double> vanes;
    for (int row = 0; row < 300; ++row) {
        winds.push_back(360 * random.uniform());
        vanes.push_back(start + std::fmod(winds.back() + 40 - start + random.uniform() - 0.5, 360));
    }
    Project project{
        .table = std::make_shared<const Table>(Table{"t", {numbers("wind, deg", winds), numbers("vane", vanes)}})};
    changeSettings(
        project,
        givenSettings(
            {{"cyclic", cyclic}, {"hidden", "none"}, {"trainer", "lm"}, {"rounds", "5"}, {"devices", "host"}}));
    return project;
}

TEST(Cyclic, ATargetComesBackInItsOwnTurnAndIsScoredRoundTheCircle)
{
    for (const double start : {0, -180}) {
        Project project = vaneProject(start);
        const TrainingJob job = planTraining(project);
        const auto run = train(project, job);
        EXPECT_LT(run->summary.scores.heldOut->overall.maxError, 0.7);
        EXPECT_NEAR(run->summary.baselines.constant.training.overall.rmse, 360 / std::sqrt(12), 8);
        EXPECT_LT(largestResidual(answerRows(run->model, job.dataset->training, 0)), 0.7);

        const Predictions predictions = predict(project, {"new", {numbers("wind, deg", {310, 330, -30, 690})}});
        const auto near = [](double value) { return testing::DoubleNear(value, 0.2); };
        EXPECT_THAT(predictions.values,
                    testing::ElementsAre(near(start == 0 ? 350 : -10), near(10), near(10), near(10)));
        EXPECT_THAT(predictions.warnings, testing::IsEmpty());
    }
}

TEST(Cyclic, AnInputIsOutsideItsRangeOnlyIfNoTurnBringsItInside)
{
    const Feature quarter{.minimum = 0, .maximum = 90, .period = 360};
    for (const double value : {0, 90, 400, -300})
        EXPECT_TRUE(quarter.covers(value)) << value;
    for (const double value : {91, -1, 500})
        EXPECT_FALSE(quarter.covers(value)) << value;
}

TEST(Cyclic, RefusesWhatIsNotAColumnAndAPeriod)
{
    for (const char* text : {"vane", "vane=0", "vane=north"})
        EXPECT_THAT(refusalOf([&] { return datasetOf(vaneProject(0, text)); }), testing::HasSubstr("angle=360"));
    EXPECT_THAT(refusalOf([] { return datasetOf(vaneProject(0, "gust=360")); }), testing::HasSubstr("gust"));

    Project project = vaneProject(0);
    project.data.logScale = {"vane"};
    EXPECT_THAT(refusalOf([&] { return datasetOf(project); }), testing::HasSubstr("cannot be cyclic"));
    forgetMissingColumns(project.data, {"other", {numbers("vane", {1})}});
    EXPECT_THAT(project.data.cyclic, testing::ElementsAre("vane=360"));
}

} // namespace
} // namespace lehr::test
