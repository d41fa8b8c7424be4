#include <lehr/lehr.h>

#include <gtest/gtest.h>

#include <cmath>

namespace lehr::test {
namespace {

TEST(Library, TrainsUntilTheCallbackStopsItAndRunsOneRowOrMany)
{
    Data data(2, 1);
    for (int row = 0; row < 64; ++row) {
        const float x = static_cast<float>(row) / 64;
        data.add({x, 3}, {x * x});
    }
    std::stop_source stop;
    double lastEnergy = INFINITY;
    const auto onBetter = [&](const Improvement& better) {
        EXPECT_LE(better.energy, lastEnergy);
        EXPECT_EQ(better.network.inputCount(), 2);
        lastEnergy = better.energy;
        if (lastEnergy < 1e-4)
            stop.request_stop();
    };
    const Settings settings{.hidden = {6}, .regularise = false, .seconds = 200, .devices = "host"};
    const Network network = train(data, settings, onBetter, stop.get_token());

    EXPECT_NEAR(network.run({0.5F, 3})[0], 0.25, 0.02);
    const std::vector<float> many = network.run({0.5F, 3, 0.75F, 3});
    ASSERT_EQ(many.size(), 2);
    EXPECT_NEAR(many[0], network.run({0.5F, 3})[0], 1e-5);
    EXPECT_NEAR(many[1], network.run({0.75F, 3})[0], 1e-5);
    EXPECT_THROW((void)network.run({1.0F}), InputError);
}

TEST(Library, RefusesBadRows)
{
    Data data(1, 1);
    EXPECT_THROW(data.add({1, 2}, {1}), InputError);
    EXPECT_THROW(data.add({NAN}, {1}), InputError);
    EXPECT_THROW((void)train(data), InputError);
}

} // namespace
} // namespace lehr::test
