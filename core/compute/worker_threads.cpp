#include "core/compute/worker_threads.h"

#include <algorithm>
#include <utility>

namespace lehr {

int WorkerThreads::coreCount()
{
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void WorkerThreads::run(int count, const std::function<void(int)>& job)
{
    if (count <= 1) {
        if (count == 1)
            job(0);
        return;
    }
    std::unique_lock lock(m_mutex);
    for (int index = static_cast<int>(m_threads.size()) + 1; index < count; ++index)
        m_threads.emplace_back(
            [this, index, last = m_jobNumber](const std::stop_token& stop) { serve(stop, index, last); });
    m_job = &job;
    m_count = m_unfinished = count;
    ++m_jobNumber;
    lock.unlock();
    m_started.notify_all();

    attempt(0);
    lock.lock();
    m_finished.wait(lock, [this] { return m_unfinished == 0; });
    if (m_error)
        std::rethrow_exception(std::exchange(m_error, nullptr));
}

void WorkerThreads::serve(const std::stop_token& stop, int index, std::uint64_t lastJob)
{
    std::unique_lock lock(m_mutex);
    while (m_started.wait(lock, stop, [&] { return m_jobNumber != lastJob && index < m_count; })) {
        lastJob = m_jobNumber;
        lock.unlock();
        attempt(index);
        lock.lock();
    }
}

void WorkerThreads::attempt(int index)
{
    std::exception_ptr error;
    try {
        (*m_job)(index);
    } catch (...) {
        error = std::current_exception();
    }
    const std::scoped_lock lock(m_mutex);
    if (error)
        m_error = error;
    if (--m_unfinished == 0)
        m_finished.notify_one();
}

} // namespace lehr
