// The installed interface, through its own header alone.
#include "tests/support/errors.h"

#include <lehr/lehr.h>

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

Data ovens()
{
    std::vector<double> id, heat;
    std::vector<std::string> oven, state;
    for (int row = 0; row < 100; ++row) {
        id.push_back(row);
        heat.push_back(row * 37 % 100 + 0.5);
        oven.emplace_back(row % 3 == 0 ? "old" : "new");
        state.emplace_back(heat.back() > (row % 3 == 0 ? 30 : 70) ? "burnt" : "fine");
    }
    return Data()
        .addNumbers("sample_id", id)
        .addLabels("state", state)
        .addNumbers("heat", heat)
        .addLabels("oven", oven);
}

TEST(Library, TrainsScoresPredictsAndExportsNamedColumns)
{
    const Network network =
        train(ovens(), {.hidden = {6}, .devices = "host", .named = {{"target", "state"}, {"rounds", "20"}}});
    EXPECT_EQ(network.outcome(), Outcome::Finished);
    EXPECT_THAT(network.inputNames(), testing::ElementsAre("heat", "oven"));
    EXPECT_THAT(network.inputLevels(1), testing::ElementsAre("new", "old"));
    EXPECT_THAT(network.outputNames(), testing::ElementsAre("burnt", "fine"));
    EXPECT_EQ(network.scores().heldOut->rows, 20U);
    EXPECT_GT(network.evaluate(ovens()).value.accuracy, 0.9);

    EXPECT_THAT(network.warnings(),
                testing::Contains(testing::Field(&Warning::remedy, Remedy{"To use it anyway", "keep", "sample_id"})));

    const auto [rows, warnings] =
        network.predict(Data().addLabels("oven", {"old", "new", "other"}).addNumbers("heat", {50, 50, 50}));
    EXPECT_GT(rows[0][0], 0.5);
    EXPECT_LT(rows[1][0], 0.5);
    EXPECT_NEAR(network.run({50, 1})[0], rows[0][0], 1e-5);
    EXPECT_THAT(warnings, testing::ElementsAre(testing::Field(&Warning::code, "unseen-category")));
    EXPECT_THAT(network.exportAs("c", "baking").value, testing::HasSubstr("void baking("));

    const Network further = trainOn(network, ovens(), {{"rounds", "1"}});
    EXPECT_GE(further.scores().training.accuracy, network.scores().training.accuracy - 0.02);
}

TEST(Library, SaysThatARunDiverged)
{
    const Network network =
        train(ovens(), {.activation = "x*exp(x)",
                        .devices = "host",
                        .named = {{"target", "heat"}, {"trainer", "sgd"}, {"learning-rate", "1000"}}});
    EXPECT_EQ(network.outcome(), Outcome::Diverged);
    EXPECT_THAT(network.warnings(), testing::Contains(testing::Field(&Warning::code, "diverged")));
}

TEST(Library, RefusesColumnsThatDoNotFitAndLeavesCopiesAlone)
{
    Data data = ovens();
    const Data copy = data;
    EXPECT_THAT(refusalOf([&] { return data.addNumbers("short", {1}); }), testing::HasSubstr("the others have 100"));
    EXPECT_THAT(refusalOf([&] { return data.addLabels("oven", {}); }), testing::HasSubstr("a name of its own"));
    data.addNumbers("more", std::vector<double>(100));
    EXPECT_THAT(refusalOf([&] { return train(copy, {.named = {{"target", "more"}}}); }),
                testing::HasSubstr("\"more\""));
}

} // namespace
} // namespace lehr::test
