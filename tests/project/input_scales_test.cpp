#include "core/data/random_sequence.h"
#include "core/project/verbs.h"
#include "tests/data/tables.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

TEST(InputScales, ShrinkForAnInputThatDoesNotHelp)
{
    RandomSequence random(2);
    std::array<std::vector<double>, 3> columns;
    for (int row = 0; row < 200; ++row) {
        columns[0].push_back(random.uniform());
        columns[1].push_back(random.uniform());
        columns[2].push_back(std::sin(5 * columns[0].back()) + 0.05 * random.uniform());
    }
    const auto table = std::make_shared<const Table>(
        Table{"t", {numbers("cause", columns[0]), numbers("noise", columns[1]), numbers("y", columns[2])}});
    for (const auto& [trainer, rounds] : {std::pair{"anneal", "40"}, {"lm", "40"}, {"adam", "1500"}}) {
        Project project{.table = table};
        changeSettings(project, givenSettings({{"input-scales", "on"},
                                               {"hidden", "6"},
                                               {"trainer", trainer},
                                               {"regularise", "0.1"},
                                               {"rounds", rounds},
                                               {"devices", "host"}}));
        const auto run = train(project, planTraining(project));
        const auto scales = run->model.lead().topology.inputScales().in(run->model.lead().members.front().values);
        ASSERT_EQ(scales.size(), 2U);
        EXPECT_GT(std::abs(scales[0]), 5 * std::abs(scales[1])) << trainer;
        EXPECT_GT(run->summary.scores.heldOut->overall.r2, 0.98) << trainer;
    }
}

} // namespace
} // namespace lehr::test
