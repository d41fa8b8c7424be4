#include "core/compute/background.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace lehr {
namespace {

std::atomic<int> backgroundJobs = 0;

struct BackgroundWaiter {
    ~BackgroundWaiter()
    {
        while (backgroundJobs > 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
};

// The main thread's thread_local objects are destroyed before any static one, whichever library made it and when.
[[maybe_unused]] const bool waitsAtExit = [] {
    thread_local const BackgroundWaiter waiter;
    return true;
}();

} // namespace

void runInBackground(std::function<void()> job)
{
    ++backgroundJobs;
    std::thread([job = std::move(job)]() mutable {
        job();
        job = nullptr;
        --backgroundJobs;
    }).detach();
}

int leaveWithoutWaiting(int status)
{
    if (backgroundJobs > 0) {
        std::fflush(nullptr);
        std::_Exit(status);
    }
    return status;
}

} // namespace lehr
