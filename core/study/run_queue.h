#pragma once

#include "core/compute/stopwatch.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace lehr {

/// Decides which device runs which of a study's trials, and when. Any thread may call it.
/// No trial starts while one of an earlier seed has not.
class RunQueue {
public:
    struct Rules {
        int entries = 0;
        int seeds = 0;
        int devices = 1;
        bool lastIsStandIn = false;  // The last device takes only entries whose kernels no other has ready.
        bool waitsForBuilds = false; // Nothing starts until all are over, since they would take time from it.
        std::vector<std::pair<int, int>> ended = {}; // The entries and seeds of trials that need not run.
    };

    struct Ticket {
        int entry = 0;
        int seed = 0;
        std::string failure;   // If set, no device can run it, for this reason.
        std::stop_source stop; // Requested once another device has finished the same trial.
    };

    explicit RunQueue(const Rules& rules);

    void endBuild(int device, int entry, const std::string& failure);

    /// Waits for a trial; nothing once all have ended, or after close(). At the end, a device that would be idle
    /// repeats a trial that a much slower one is still at.
    [[nodiscard]] std::optional<Ticket> take(int device);
    /// False if its result is not wanted.
    bool finish(int device, const Ticket& ticket);
    /// Stops the trials that are going, and hands out nothing more.
    void close();
    [[nodiscard]] bool isClosed();

private:
    struct Job {
        Ticket ticket;
        int takers = 0;
        bool hasEnded = false;
        Stopwatch age;
    };
    struct Worker {
        std::vector<std::optional<std::string>> builds; // For each entry: not over yet, or its failure if any.
        std::optional<double> lastSeconds;
        Stopwatch sinceTake;
    };

    [[nodiscard]] bool isBuilt(int device, int entry) const { return m_workers[device].builds[entry] == ""; }
    [[nodiscard]] bool mayRun(int device, int entry) const;
    [[nodiscard]] Job* nextJob(int device);

    Rules m_rules;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Job> m_jobs; // By seed, then entry.
    std::vector<Worker> m_workers;
    int m_buildsLeft;
    bool m_isClosed = false;
};

} // namespace lehr
