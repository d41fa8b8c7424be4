#include "core/data/examples.h"
#include "core/expr/family.h"
#include "core/study/error_bounds.h"
#include "core/study/plan_study.h"
#include "core/study/prune.h"
#include "core/study/shrink.h"
#include "core/study/study_split.h"
#include "core/study/study_text.h"
#include "tests/cli/tables.h"
#include "tests/model/small_models.h"
#include "tests/support/random_problem.h"

#include <gmock/gmock.h>

#include <set>

namespace lehr {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Project smallStudy(const std::string& example, std::vector<std::string> activations)
{
    return {.table = std::make_shared<const Table>(findExample(example).makeTable()),
            .data = findExample(example).data,
            .design = {.hidden = {{6}}},
            .options = {.weightDecay = 0, .population = 4, .devices = "host"},
            .study = {.activations = std::move(activations), .seeds = 2, .steps = 60}};
}

Study compare(const Project& project, const StudyHooks& hooks = {})
{
    return runStudy(project, planStudy(project, makeDataset(project.table, project.data)), hooks);
}

TEST(Family, ExpandsIntoPlainExpressions)
{
    EXPECT_THAT(expandFamily(" leaky relu "), ElementsAre("leaky relu"));
    EXPECT_THAT(expandFamily("a^2*tanh(a*x) for a in 1, -2, max(1, 3)"),
                ElementsAre("1^2*tanh(1*x)", "(-2)^2*tanh((-2)*x)", "(max(1, 3))^2*tanh((max(1, 3))*x)"));
    for (const char* bad : {"", "for", "x*k for", "x*k for k", "x*k for k in", "x*k for k in 1,,2", "x for k in 1",
                            "x for x in 1", "x*k for k in x", "x*k*j for k in 1", "sin(k*x)"})
        EXPECT_THROW(std::ignore = expandFamily(bad), InputError) << bad;
}

TEST(Study, GivesGuidedAndBlindEntriesExactlyTheSameSteps)
{
    Project project = smallStudy("sinc", {"tanh", "step"});
    project.options.weightDecay.reset();
    project.study.steps = 202;
    project.study.seeds = 1;
    for (const StudyEntry& entry : compare(project).entries) {
        EXPECT_EQ(entry.moves, entry.name == "step" ? "blind" : "guided");
        EXPECT_EQ(entry.run->summary.rounds * *entry.run->options.stepsPerRound, 202);
    }
}

TEST(Study, GivesOneFunctionTheSameResultsHoweverItIsSpelt)
{
    const Study study = compare(smallStudy("cars", {"tanh", "tanh(x)"}));
    for (int seed = 0; seed < 2; ++seed)
        EXPECT_EQ(study.entries[0].trials.at(seed).validationError, study.entries[1].trials.at(seed).validationError);
    EXPECT_NE(study.entries[0].trials[0].validationError, study.entries[0].trials[1].validationError);
    EXPECT_THAT(rankEntries(study)[0].tiedWith, ElementsAre(1));
}

TEST(Study, KeepsThreeKindsOfRowsApartAndDrawsThemForEachSeed)
{
    const Project project = smallStudy("cars", {"tanh"});
    const Study study{.data = project.data};
    const StudySplit split(project, study, 0);
    std::multiset<std::uint32_t> rows;
    for (const Samples* part : {&split.fitting().training, &split.fitting().heldOut, &split.whole().heldOut})
        rows.insert(part->tableRows.begin(), part->tableRows.end());
    EXPECT_EQ(rows.size(), project.table->rowCount());
    EXPECT_EQ(std::set(rows.begin(), rows.end()).size(), rows.size());
    EXPECT_NE(StudySplit(project, study, 1).fitting().heldOut.tableRows, split.fitting().heldOut.tableRows);
}

TEST(Study, GoesOnPastEntriesThatFail)
{
    const auto factory = [](const DeviceInfo& device, const Problem& problem) {
        if (problem.topology.layers[0].activation.text() == "sine")
            throw std::runtime_error("The kernels did not build");
        return makeEngine(device, problem);
    };
    const Study study = compare(smallStudy("sinc", {"sine", "exp(200 + x*x)", "tanh"}), {.engineFactory = factory});
    const std::vector<EntryStanding> ranking = rankEntries(study);
    EXPECT_EQ(ranking[0].entry, 2);
    EXPECT_EQ(ranking[0].succeeded, 2);
    EXPECT_THAT(ranking[1].failure, HasSubstr("did not build"));
    EXPECT_THAT(ranking[2].failure, HasSubstr("overflowed"));
}

TEST(Study, KeepsWhatHasFinishedWhenStopped)
{
    std::stop_source stop;
    const auto stopAtThree = [&](const Study& study) {
        if (study.endedTrials() == 3)
            stop.request_stop();
    };
    const Study study = compare(smallStudy("sinc", {"tanh", "relu", "sine"}), {stopAtThree, stop.get_token()});
    for (const StudyEntry& entry : study.entries)
        EXPECT_EQ(entry.trials.size(), 1);
}

TEST(Study, WithLagsNoRowThatIsJudgedSharesACellWithOneThatIsLearnt)
{
    Project project = smallStudy("tanks", {"tanh"});
    project.data.lags = 5;
    project.data.horizon = 3;
    const StudySplit split(project, planStudy(project, makeDataset(project.table, project.data)), 0);
    for (const Dataset* dataset : {&split.whole(), &split.fitting()}) {
        std::array<RowList, 2> sides; // The older folds, and the one that validates.
        for (std::size_t row = 0; row < dataset->training.rowCount(); ++row)
            sides[dataset->training.folds[row] == 0 ? 1 : 0].push_back(dataset->training.tableRows[row]);
        EXPECT_EQ(std::ranges::min(sides[1]) - 7, std::ranges::max(sides[0]) + 1);
        EXPECT_EQ(std::ranges::min(dataset->heldOut.tableRows) - 7, std::ranges::max(sides[1]) + 1);
    }
}

TEST(Shrink, TheMarginsHoldForNineteenSamplesInTwenty)
{
    RandomSequence random(3);
    const auto draw = [&] {
        std::vector<double> errors(60);
        std::ranges::generate(errors, [&] { return std::abs(test::normal(random)); });
        return errors;
    };
    int rmseMisses = 0;
    int worstMisses = 0;
    int rateMisses = 0;
    for (int sample = 0; sample < 1000; ++sample) {
        const std::vector<double> errors = draw();
        rmseMisses += rmseBound(errors) < 1;
        worstMisses += worstErrorBound(errors) < std::ranges::max(draw());
        const auto wrong = std::ranges::count_if(errors, [](double error) { return error > 1.645; });
        rateMisses += errorRateBound(static_cast<double>(wrong) / 60, 60) < 0.1;
    }
    EXPECT_THAT((std::array{rmseMisses, worstMisses, rateMisses}), testing::Each(testing::Lt(50)));
    EXPECT_LT(rmseBound(draw()), 1.5);
}

TEST(Shrink, PruningRemovesWhatIsIdleAndKeepsThePredictions)
{
    const Dataset dataset =
        test::datasetOf({test::numbers("a", {1, 2, 3, 4, 5, 7}), test::numbers("b", {3, 1, 4, 1, 5, 9}),
                         test::numbers("y", {1.5, 2.1, 3.3, 3.9, 5.2, 6.6})});
    // Of three ReLUs, the second is never active and the third is constant. Nothing reads b.
    const Model model{dataset.encoding,
                      {{test::topologyOf({2, 3, 1}, {"relu"}), {{{1, 0, 0.1F, 0, 0, 0, 2, -9, 1, 1, 5, 3, -5}}}}}};
    const Model small = withoutUnusedInputs(prune(model, dataset.training, {}));
    EXPECT_EQ(small.lead().topology.shape(), "1:1:1");
    EXPECT_THAT(small.lead().members.front().values, ElementsAre(1, 2, 1, testing::FloatNear(-2, 1e-5F)));
    EXPECT_THAT(featureNames(small.encoding.inputs), ElementsAre("a"));
    EXPECT_THAT(prune(model, dataset.training, {1}).unusedInputs, testing::IsEmpty());
}

TEST(Shrink, FindsTheSmallestOrSaysThatNoneWillDo)
{
    Project project = smallStudy("sqrt", {});
    const Dataset dataset = makeDataset(project.table, project.data);
    project.study = {.rounds = 6, .tolerance = 0.03};
    const Study met = shrinkNetwork(project, dataset);
    EXPECT_FALSE(meetsTolerance(met, met.entries.front())) << "A straight line is not that close to a square root.";
    ASSERT_TRUE(meetsTolerance(met, *chosenSize(met)));
    EXPECT_LE(chosenSize(met)->cost.weights, 7);
    EXPECT_EQ(chosenSize(met)->cost.bytes, 4 * chosenSize(met)->cost.weights);

    project.study.tolerance = 0;
    const Study missed = shrinkNetwork(project, dataset);
    EXPECT_THAT(shrinkVerdict(missed), HasSubstr("No network tried meets"));
    for (const StudyEntry& entry : missed.entries)
        EXPECT_LE(validationErrorOf(*chosenSize(missed)), validationErrorOf(entry));
}

} // namespace
} // namespace lehr
