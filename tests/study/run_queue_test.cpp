#include "core/study/run_queue.h"

#include <gtest/gtest.h>

namespace lehr {
namespace {

TEST(RunQueue, GivesTheStandInOnlyWhatNoOtherDeviceHasBuilt)
{
    RunQueue queue({.entries = 2, .seeds = 2, .devices = 2, .lastIsStandIn = true});
    queue.endBuild(0, 0, "");
    queue.endBuild(1, 0, "");
    queue.endBuild(1, 1, "");
    EXPECT_EQ(queue.take(1)->entry, 1);
    EXPECT_EQ(queue.take(0)->seed, 0);
    EXPECT_EQ(queue.take(0)->seed, 1);
}

TEST(RunQueue, LetsAnIdleDeviceOvertakeAStraggler)
{
    RunQueue queue({.entries = 1, .seeds = 2, .devices = 2});
    queue.endBuild(0, 0, "");
    queue.endBuild(1, 0, "");
    const RunQueue::Ticket slow = *queue.take(1);
    EXPECT_TRUE(queue.finish(0, *queue.take(0)));
    const RunQueue::Ticket again = *queue.take(0);
    EXPECT_EQ(again.seed, slow.seed);
    EXPECT_TRUE(queue.finish(0, again));
    EXPECT_TRUE(slow.stop.stop_requested());
    EXPECT_FALSE(queue.finish(1, slow));
    EXPECT_FALSE(queue.take(0));
}

TEST(RunQueue, FailsAnEntryThatNoDeviceCanBuild)
{
    RunQueue queue({.entries = 1, .seeds = 1, .devices = 2});
    queue.endBuild(0, 0, "no");
    queue.endBuild(1, 0, "nor here");
    EXPECT_EQ(queue.take(1)->failure, "no");
}

} // namespace
} // namespace lehr
