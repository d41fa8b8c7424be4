#include "core/data/examples.h"
#include "core/project/verbs.h"
#include "core/study/discover/formula.h"
#include "core/study/ranking.h"
#include "core/study/study_text.h"

#include <gmock/gmock.h>

#include <atomic>
#include <set>

namespace lehr {
namespace {

using testing::HasSubstr;

class Growth : public testing::Test {
protected:
    /// Keeps the comparison in the project, and says how many runs that took.
    int compareAgain()
    {
        std::atomic<int> engines = 0;
        const auto counting = [&](const DeviceInfo& device, const Problem& problem) {
            ++engines;
            return makeEngine(device, problem);
        };
        project.comparison =
            std::make_shared<const Study>(compare(project, EarlierRuns::Reuse, {.engineFactory = counting}));
        return engines;
    }

    Project project{.table = std::make_shared<const Table>(findExample("cars").makeTable()),
                    .data = findExample("cars").data,
                    .design = {.hidden = {{3}}},
                    .options = {.weightDecay = 0, .population = 2, .devices = "host"},
                    .study = {.activations = {"tanh", "relu"}, .seeds = 2, .steps = 50}};
};

TEST_F(Growth, RunsOnlyWhatIsNewAndForgetsNoSeed)
{
    const int fourRuns = compareAgain();
    ASSERT_GT(fourRuns, 0);
    EXPECT_EQ(compareAgain(), 0);
    project.study.activations.emplace_back("sine");
    EXPECT_EQ(compareAgain(), fourRuns / 2);
    project.study.seeds = 1;
    EXPECT_EQ(compareAgain(), 0);
    EXPECT_EQ(project.comparison->endedTrials(), 3);
    project.study.seeds = 3;
    EXPECT_EQ(compareAgain(), 3 * fourRuns / 4);

    const Study atOnce = compare(project, EarlierRuns::Discard, {});
    for (std::size_t entry = 0; entry < 3; ++entry) {
        for (std::size_t seed = 0; seed < 3; ++seed)
            EXPECT_EQ(project.comparison->entries[entry].trials.at(seed).validationError,
                      atOnce.entries[entry].trials.at(seed).validationError);
    }
}

TEST_F(Growth, KeepsNoRunFromOtherRulesOrOtherRows)
{
    const int fourRuns = compareAgain();
    project.study.steps = 60;
    EXPECT_THROW(std::ignore = compare(project, EarlierRuns::Require, {}), InputError);
    EXPECT_EQ(compareAgain(), fourRuns);
    Table changed = *project.table;
    changed.columns.back().values[7] += 1;
    project.table = std::make_shared<const Table>(changed);
    EXPECT_EQ(compareAgain(), fourRuns);
}

TEST(Discovery, BreedsOnlyFormulasThatParse)
{
    RandomSequence random(1);
    std::set<std::string> texts;
    for (int turn = 0; turn < 300; ++turn) {
        const std::string text =
            Formula::random(random).mutated(random).crossed(Formula::random(random), random).text();
        EXPECT_NO_THROW(std::ignore = Expression::parse(text)) << text;
        texts.insert(text);
    }
    EXPECT_GT(texts.size(), 150);
}

TEST(Discovery, DiscardsBrokenFormulasAndKnowsDuplicates)
{
    for (const char* text : {"1/x", "sqrt(x)", "exp(exp(x))", "x - x", "2*x + 1", "step(x)"})
        EXPECT_FALSE(usableActivation(text)) << text;
    const auto keyOf = [](const char* text) { return shapeKeyOf(usableActivation(text).value()); };
    EXPECT_EQ(keyOf("softplus(x)"), keyOf("3 - 2*log1p(exp(-x))"));
    EXPECT_NE(keyOf("softplus(x)"), keyOf("relu(x)"));
}

TEST(Discovery, SaysWhenNothingBeatThePresets)
{
    const auto entry = [](const char* name, double error) {
        return StudyEntry{.name = name,
                          .trials = {{.validationError = error}, {.seed = 1, .validationError = 1.01 * error}}};
    };
    Study study{.entries = {entry("x*sin(x)", 2), entry("tanh", 1)},
                .trainingRows = 80,
                .validationRows = 20,
                .discovery = Discovery{.finalists = {{"x*sin(x)"}, {.activation = "tanh", .isPreset = true}}}};
    EXPECT_THAT(comparisonVerdict(study, rankEntries(study)),
                HasSubstr("Nothing that the search found beat the presets"));
    study.entries[0] = entry("x*sin(x)", 0.25);
    EXPECT_THAT(comparisonVerdict(study, rankEntries(study)), HasSubstr("75% below that of tanh"));
}

} // namespace
} // namespace lehr
