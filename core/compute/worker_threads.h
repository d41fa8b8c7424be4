#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace lehr {

/// Threads that wait between jobs, so that a job of a few microseconds is still worth sharing.
class WorkerThreads {
public:
    [[nodiscard]] static int coreCount();

    /// Calls `job` with 0 to count - 1, each on a thread of its own, and waits. 0 runs on the calling thread.
    /// Rethrows one of the exceptions, if there were any.
    void run(int count, const std::function<void(int)>& job);

private:
    void serve(const std::stop_token& stop, int index, std::uint64_t lastJob);
    void attempt(int index);

    std::mutex m_mutex;
    std::condition_variable_any m_started;
    std::condition_variable m_finished;
    const std::function<void(int)>* m_job = nullptr;
    std::uint64_t m_jobNumber = 0;
    int m_count = 0;
    int m_unfinished = 0;
    std::exception_ptr m_error;
    std::vector<std::jthread> m_threads;
};

} // namespace lehr
