#pragma once

#include <functional>

namespace lehr {

/// Runs a job on a thread that nobody waits for: a driver's compiler cannot be interrupted, and Stop must not wait.
/// Only the end of the process does, since it would otherwise destroy the compiler's own data beneath it.
void runInBackground(std::function<void()> job);

/// For a main() that has finished all its work: ends the process now if a job is still running, and otherwise
/// returns `status`.
int leaveWithoutWaiting(int status);

} // namespace lehr
