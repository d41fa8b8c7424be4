#include "core/compute/pool_member.h"
#include "core/data/random_sequence.h"

#include <gmock/gmock.h>

#include <numeric>

namespace lehr::test {
namespace {

using testing::ElementsAre;
using Speeds = std::vector<DeviceSpeed>;

TEST(Balancer, DealsInProportionToSpeed)
{
    EXPECT_THAT(balance(Speeds{{1, 1}, {1, 1}}, 16), ElementsAre(8, 8));
    EXPECT_THAT(balance(Speeds{{1, 3}, {1, 1}}, 16), ElementsAre(4, 12));
    EXPECT_THAT(balance(Speeds{{2, 1}, {1, 1}}, 12), ElementsAre(8, 4));
}

TEST(Balancer, LeavesOutADeviceThatWouldSlowTheRunUnlessItWasNamed)
{
    EXPECT_THAT(balance(Speeds{{132, 4}, {16, 6}}, 132), ElementsAre(132, 0));
    EXPECT_THAT(balance(Speeds{{132, 4, true}, {16, 60, true}}, 132), ElementsAre(131, 1));
}

TEST(Balancer, DealsEveryItemAndIsNeverSlowerThanTheFastestAlone)
{
    RandomSequence random(2);
    for (int trial = 0; trial < 300; ++trial) {
        Speeds speeds(1 + random.below(4));
        for (DeviceSpeed& speed : speeds)
            speed = {.width = 1 + static_cast<int>(random.below(140)), .secondsPerWave = 1e-6 + random.uniform()};
        const int items = 1 + static_cast<int>(random.below(2000));
        const std::vector<int> counts = balance(speeds, items);
        ASSERT_EQ(std::accumulate(counts.begin(), counts.end(), 0), items);
        ASSERT_LE(finishingTime(speeds, counts),
                  std::ranges::max(speeds, {}, &DeviceSpeed::itemsPerSecond).secondsFor(items));
    }
}

TEST(Balancer, AMembersSpeedFollowsASlowdownWithinAFewReviews)
{
    PoolMember member(hostDevice(), false);
    for (const double seconds : {1, 1, 1, 4, 4, 4, 4, 4}) {
        member.recordWork(1, seconds, 1);
        member.review();
    }
    EXPECT_NEAR(member.speed().secondsPerWave, 4, 0.1);
}

} // namespace
} // namespace lehr::test
