#include "core/compute/background.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <thread>

namespace lehr {
namespace {

std::atomic<int> backgroundJobs = 0;
std::atomic<int> worthwhileJobs = 0;

} // namespace

void runInBackground(std::function<void()> job, Worth worth)
{
    const int worthwhile = worth == Worth::Finishing ? 1 : 0;
    ++backgroundJobs;
    worthwhileJobs += worthwhile;
    std::thread([job = std::move(job), worthwhile]() mutable {
        job();
        job = nullptr;
        worthwhileJobs -= worthwhile;
        --backgroundJobs;
    }).detach();
}

void buildInBackground(const std::string& device, std::weak_ptr<const void> owner, std::function<void()> job,
                       Worth worth)
{
    static std::mutex listMutex;
    static auto* const compilers = new std::map<std::string, std::mutex>; // Never destroyed: a job may outlive main().
    const std::scoped_lock lock(listMutex);
    runInBackground(
        [compiler = &(*compilers)[device], owner = std::move(owner), job = std::move(job)] {
            const std::scoped_lock turn(*compiler);
            if (!owner.expired())
                job();
        },
        worth);
}

BackgroundWaiter::~BackgroundWaiter()
{
    while (backgroundJobs > 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

bool awaitWorthwhileJobs(std::chrono::milliseconds patience, const std::stop_token& stop)
{
    const auto end = std::chrono::steady_clock::now() + patience;
    while (worthwhileJobs > 0 && !stop.stop_requested() && std::chrono::steady_clock::now() < end)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return worthwhileJobs == 0;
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
