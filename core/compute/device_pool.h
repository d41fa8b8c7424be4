#pragma once

#include "core/compute/pool_member.h"
#include "core/compute/quench/quench_engine.h"
#include "core/compute/worker_threads.h"

#include <stop_token>

namespace lehr {

/// The devices of one run. Unless it is named, the host is a reserve, which works only while no OpenCL device can:
/// it would take its cores from the CPU's driver, and add little to a GPU.
class DevicePool {
public:
    /// A repeatable run waits for all its kernels, so that the clock decides nothing.
    DevicePool(const DeviceSelection& selection, bool isRepeatable, EngineFactory factory = makeEngine);

    /// Sets the devices up for a problem, and returns when there are enough to start, or at a stop request.
    /// `whileWaiting` is called every few milliseconds.
    void prepare(const Problem& problem, const std::stop_token& stop, const std::function<void()>& whileWaiting = {});
    [[nodiscard]] const Problem& problem() const { return m_problem; }

    /// The chains that keep the working devices busy, if the fastest is to have at least `fewest`.
    [[nodiscard]] int naturalPopulation(int fewest);

    /// How long the working devices would take for a step of this many chains.
    [[nodiscard]] double secondsPerStep(int chains);
    /// Sets each member's `items`, as the devices come, go and change speed. Throws if none is left that works.
    void deal(int items);
    /// Runs a job for each member that has items, each on its own thread. A member whose job throws has failed.
    void forEachWorking(const std::function<void(PoolMember&)>& job);

    [[nodiscard]] std::vector<PoolMember>& members() { return m_members; }
    /// With every device switched off, the host works.
    void setEnabled(const std::string& id, bool isEnabled);
    /// Runs a job on whatever is best for a quench: the fastest device that has kernels for it, or else the host. The
    /// job gives
    /// its evaluations. False if the device failed at it.
    bool quench(const Problem& problem, const std::function<std::uint64_t(QuenchEngine&)>& job);

    [[nodiscard]] std::uint64_t evaluations() const;
    [[nodiscard]] std::vector<DeviceShare> shares() const;
    [[nodiscard]] Warnings warnings() const;

private:
    [[nodiscard]] std::vector<PoolMember*> usableMembers();
    [[nodiscard]] bool isReserve(const PoolMember& member) const;
    [[nodiscard]] std::string whyIdle(const PoolMember& member) const;

    EngineFactory m_factory;
    bool m_waitsForAll;
    bool m_hostWasChosen;
    Problem m_problem;
    std::vector<PoolMember> m_members; // The host is the last.
    std::vector<PoolMember*> m_dealtTo;
    Stopwatch m_sinceDeal;
    WorkerThreads m_threads;
    std::unique_ptr<QuenchEngine> m_hostQuench;
};

} // namespace lehr
