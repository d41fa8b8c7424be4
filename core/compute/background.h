#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

namespace lehr {

enum class Worth {
    OnlyNow,
    /// It builds kernels that later runs need. If every process ended before they were cached, short runs would never
    /// have them.
    Finishing
};

/// Runs a job on a thread that nobody waits for: a driver's compiler cannot be interrupted, and Stop must not wait.
/// An ordinary exit would destroy the compiler's own data beneath it: use a BackgroundWaiter, or leaveWithoutWaiting().
void runInBackground(std::function<void()> job, Worth worth = Worth::OnlyNow);

/// The same for a job that runs a compiler. A device takes those in turn, and drops one whose `owner` is gone by then.
void buildInBackground(const std::string& device, std::weak_ptr<const void> owner, std::function<void()> job,
                       Worth worth);

/// Waits for every job when it is destroyed.
struct BackgroundWaiter {
    ~BackgroundWaiter();
};

/// Waits for the jobs that are worth finishing. False if one is still running when the wait ends.
bool awaitWorthwhileJobs(std::chrono::milliseconds patience, const std::stop_token& stop = {});

/// For a main() that has finished all its work: ends the process now if a job is still running, and otherwise
/// returns `status`.
int leaveWithoutWaiting(int status);

} // namespace lehr
