#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

namespace lehr {

enum class Worth {
    OnlyNow,
    /// It builds a GPU's kernels. If every process ended before they were cached, short runs would never use the GPU.
    Finishing
};

/// Runs a job on a thread that nobody waits for: a driver's compiler cannot be interrupted, and Stop must not wait.
/// An ordinary exit would destroy the compiler's own data beneath it: use a BackgroundWaiter, or leaveWithoutWaiting().
void runInBackground(std::function<void()> job, Worth worth = Worth::OnlyNow);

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
