#pragma once

#include "core/compute/balancer.h"
#include "core/compute/engine_factory.h"
#include "core/compute/stopwatch.h"
#include "core/model/run.h"

#include <future>

namespace lehr {

/// One device in one run: its engine, how fast it has been, and what it has done.
class PoolMember {
public:
    PoolMember(DeviceInfo info, bool mustWork);

    [[nodiscard]] const DeviceInfo& info() const { return m_info; }

    /// Starts making and warming up its engine in the background, in place of any it has.
    void prepare(const Problem& problem, const EngineFactory& factory, bool needsBuild = false);
    [[nodiscard]] bool isPreparing() const { return m_pending != nullptr; }
    /// Waits this long at most for the preparation, and takes its result if there is one.
    void collect(std::chrono::milliseconds patience = {});

    [[nodiscard]] bool hasEngine() const { return m_engine != nullptr; }
    [[nodiscard]] Engine& engine() const { return *m_engine; }
    void release();
    /// Runs a job on its engine, if it has one. If the job throws, the device is given up for the rest of the run.
    bool attempt(const std::function<void(Engine&)>& job);
    [[nodiscard]] const std::string& failure() const { return m_failure; }

    [[nodiscard]] const DeviceSpeed& speed() const { return m_speed; }
    /// How many waves fit in one launch, which must be short enough for Stop and for the desktop.
    [[nodiscard]] std::uint64_t wavesPerLaunch() const;
    void recordWork(double waves, double seconds, std::uint64_t evaluations);
    /// Brings speed() and the rate up to date with the work since the last call.
    void review();

    [[nodiscard]] std::uint64_t evaluations() const { return m_evaluations; }
    [[nodiscard]] double evaluationsPerSecond() const;

    bool isEnabled = true;
    int items = 0; // The chains or candidates it has been dealt.

private:
    struct Prepared {
        std::unique_ptr<Engine> engine;
        double secondsPerWave = 0;
    };

    void fail(const std::exception& error);

    DeviceInfo m_info;
    std::shared_ptr<std::future<Prepared>> m_pending; // Letting it go drops a build that has not begun.
    std::unique_ptr<Engine> m_engine;
    std::string m_failure;

    DeviceSpeed m_speed;
    double m_bestSecondsPerWave = 0;
    double m_recentWaves = 0;
    double m_recentSeconds = 0;
    std::uint64_t m_recentEvaluations = 0;
    std::uint64_t m_evaluations = 0;
    double m_evaluationsPerSecond = 0;
    Stopwatch m_sinceReview;
};

} // namespace lehr
