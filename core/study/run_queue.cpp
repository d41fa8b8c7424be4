#include "core/study/run_queue.h"

#include <algorithm>

namespace lehr {

RunQueue::RunQueue(const Rules& rules)
    : m_rules(rules)
    , m_workers(rules.devices)
    , m_buildsLeft(rules.devices * rules.entries)
{
    for (Worker& worker : m_workers)
        worker.builds.resize(rules.entries);
    for (int index = 0; index < rules.seeds * rules.entries; ++index)
        m_jobs.push_back({{.entry = index % rules.entries, .seed = index / rules.entries}});
    for (const auto& [entry, seed] : rules.ended) {
        m_jobs[seed * rules.entries + entry].takers = 1;
        m_jobs[seed * rules.entries + entry].hasEnded = true;
    }
}

void RunQueue::endBuild(int device, int entry, const std::string& failure)
{
    const std::lock_guard lock(m_mutex);
    m_workers[device].builds[entry] = failure;
    --m_buildsLeft;
    const auto hasFailed = [&](const Worker& worker) { return !worker.builds[entry].value_or("").empty(); };
    if (std::ranges::all_of(m_workers, hasFailed)) {
        for (int seed = 0; seed < m_rules.seeds; ++seed)
            m_jobs[seed * m_rules.entries + entry].ticket.failure = *m_workers.front().builds[entry];
    }
    m_changed.notify_all();
}

bool RunQueue::mayRun(int device, int entry) const
{
    const bool isStandIn = m_rules.lastIsStandIn && device == m_rules.devices - 1;
    for (int other = 0; isStandIn && other < device; ++other) {
        if (isBuilt(other, entry))
            return false;
    }
    return isBuilt(device, entry);
}

RunQueue::Job* RunQueue::nextJob(int device)
{
    if (m_rules.waitsForBuilds && m_buildsLeft > 0)
        return nullptr;
    const auto first = std::ranges::find(m_jobs, 0, &Job::takers);
    for (auto job = first; job != m_jobs.end() && job->ticket.seed == first->ticket.seed; ++job) {
        if (job->takers == 0 && (!job->ticket.failure.empty() || mayRun(device, job->ticket.entry)))
            return &*job;
    }
    const std::optional<double> ownSeconds = m_workers[device].lastSeconds;
    if (first != m_jobs.end() || !ownSeconds)
        return nullptr;
    const auto straggler = std::ranges::find_if(m_jobs, [&](const Job& job) {
        return !job.hasEnded && job.takers == 1 && job.age.seconds() > 3 * *ownSeconds
               && mayRun(device, job.ticket.entry);
    });
    return straggler == m_jobs.end() ? nullptr : &*straggler;
}

std::optional<RunQueue::Ticket> RunQueue::take(int device)
{
    std::unique_lock lock(m_mutex);
    while (!m_isClosed && !std::ranges::all_of(m_jobs, &Job::hasEnded)) {
        if (Job* job = nextJob(device)) {
            ++job->takers;
            job->age.restart();
            m_workers[device].sinceTake.restart();
            m_changed.notify_all();
            return job->ticket;
        }
        m_changed.wait_for(lock, std::chrono::milliseconds(20)); // A trial becomes a straggler unannounced.
    }
    return std::nullopt;
}

bool RunQueue::finish(int device, const Ticket& ticket)
{
    const std::lock_guard lock(m_mutex);
    Job& job = m_jobs[ticket.seed * m_rules.entries + ticket.entry];
    if (!job.ticket.stop.request_stop())
        return false;
    job.hasEnded = true;
    if (ticket.failure.empty())
        m_workers[device].lastSeconds = m_workers[device].sinceTake.seconds();
    m_changed.notify_all();
    return true;
}

void RunQueue::close()
{
    const std::lock_guard lock(m_mutex);
    m_isClosed = true;
    for (Job& job : m_jobs)
        job.ticket.stop.request_stop();
    m_changed.notify_all();
}

bool RunQueue::isClosed()
{
    const std::lock_guard lock(m_mutex);
    return m_isClosed;
}

} // namespace lehr
