#include "core/study/study_text.h"

#include <gtest/gtest.h>

namespace lehr {
namespace {

StudyEntry entryWithErrors(std::string name, std::initializer_list<double> errors)
{
    StudyEntry entry{.name = std::move(name)};
    for (const double error : errors)
        entry.trials.push_back({.seed = static_cast<int>(entry.trials.size()), .validationError = error});
    return entry;
}

TEST(Ranking, AllowsForSharedRowsInThePairedTest)
{
    const Study study{.task = Task::Classification, .trainingRows = 80, .validationRows = 20};
    // The differences are 0.1, 0.2 and 0.3, so t is 0.2 / (0.1 × sqrt(1/3 + 20/80)) = 2.619, with 2 degrees of freedom.
    EXPECT_NEAR(chanceOfDifference(study, entryWithErrors("a", {0.2, 0.4, 0.6}), entryWithErrors("b", {0.1, 0.2, 0.3})),
                0.1201, 1e-4);
}

TEST(Ranking, TellsApartASteadyLeadButNotANoisyOne)
{
    const Study study{.entries = {entryWithErrors("steady", {1.2, 2.41, 3.6, 4.79}),
                                  entryWithErrors("best", {1, 2, 3, 4}), entryWithErrors("noisy", {0.5, 4, 9, 3})},
                      .trainingRows = 80,
                      .validationRows = 20};
    const std::vector<EntryStanding> ranking = rankEntries(study);
    EXPECT_EQ(ranking[0].validation.median, 2.5);
    EXPECT_EQ(comparisonVerdict(study, ranking), "best leads, but cannot be told apart from noisy.");
    EXPECT_EQ(placesText({0, 1, 3, 4, 5}), "1, 2, 4-6");
}

} // namespace
} // namespace lehr
