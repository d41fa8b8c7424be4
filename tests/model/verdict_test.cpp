#include "core/model/project.h"
#include "core/model/verdict.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Scores heldOutAt(double accuracy)
{
    return {{.accuracy = 1}, Metrics{.accuracy = accuracy}};
}

lehr::Run classifierAt(double accuracy)
{
    return {.summary = {.scores = heldOutAt(accuracy), .baselines = {heldOutAt(0.5), heldOutAt(0.8)}},
            .model = {{Task::Classification, {}, {{"kind", {"a", "b"}}}}, {{Topology{1, {{4}, {2}}}}}}};
}

/// Of the targets "p" and "q", whose constant has an RMSE of 1.
lehr::Run regressionAt(double first, double second)
{
    const auto scoresOf = [](double p, double q) { return Scores{{.targets = {{p}, {q}}}}; };
    return {.summary = {.scores = scoresOf(first, second), .baselines = {scoresOf(1, 1), scoresOf(0.5, 0.5)}},
            .model = {{Task::Regression, {}, {{"p"}, {"q"}}}, {{Topology{1, {{4}, {2}}}}}}};
}

TEST(Verdict, SaysWhenABaselineDoesAsWell)
{
    EXPECT_THAT(sentencesOf(scoreWarnings(classifierAt(0.5))), ElementsAre(HasSubstr("commonest class")));
    EXPECT_THAT(sentencesOf(scoreWarnings(classifierAt(0.7))), ElementsAre(HasSubstr("linear model")));
    EXPECT_THAT(sentencesOf(scoreWarnings(classifierAt(0.9))), IsEmpty());
    lehr::Run linear = classifierAt(0.8);
    linear.model.lead().topology.layers.pop_back();
    EXPECT_THAT(sentencesOf(scoreWarnings(linear)), IsEmpty());
}

TEST(Verdict, NamesEachTargetThatIsUnlearntOrNotFinite)
{
    EXPECT_THAT(sentencesOf(scoreWarnings(regressionAt(0.1, 0.4))), IsEmpty());
    EXPECT_THAT(sentencesOf(scoreWarnings(regressionAt(0.1, 0.99))),
                ElementsAre(testing::EndsWith("the mean of \"q\".")));
    EXPECT_THAT(sentencesOf(scoreWarnings(regressionAt(HUGE_VAL, 0.1))),
                ElementsAre(HasSubstr("on \"p\" is not finite")));
}

TEST(Verdict, NamesAClassThatIsNeverPredicted)
{
    lehr::Run run = classifierAt(0.9);
    run.summary.scores = {{.rows = 10, .accuracy = 0.9, .classes = {{9, 10, 9}, {1, 0, 0}}}};
    run.summary.baselines.constant = {{.accuracy = 0.5}};
    EXPECT_THAT(
        sentencesOf(scoreWarnings(run)),
        ElementsAre("The class \"b\" is never predicted. To make rare classes count more, set --balance-classes."));
}

TEST(Verdict, AFailedOrUntrainedRunDoesNotBecomeTheModel)
{
    const auto ending = [](Outcome outcome, std::int64_t rounds) {
        return std::make_shared<const lehr::Run>(
            lehr::Run{.history = {{.energy = 1}}, .summary = {.outcome = outcome, .rounds = rounds}});
    };
    Project project;
    std::vector<int> current;
    for (const auto& run : {ending(Outcome::Diverged, 5), ending(Outcome::Finished, 5), ending(Outcome::Diverged, 5),
                            ending(Outcome::Stopped, 0), ending(Outcome::Stopped, 1)}) {
        addRun(project, *run);
        current.push_back(project.currentRun);
    }
    EXPECT_THAT(current, ElementsAre(0, 1, 1, 1, 4));
}

} // namespace
} // namespace lehr::test
