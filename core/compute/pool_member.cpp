#include "core/compute/pool_member.h"

#include "core/compute/background.h"
#include "core/compute/warm_up.h"

#include <utility>

namespace lehr {

PoolMember::PoolMember(DeviceInfo info, bool mustWork)
    : m_info(std::move(info))
    , m_speed{.mustWork = mustWork}
{
}

void PoolMember::prepare(const Problem& problem, const EngineFactory& factory, bool needsBuild)
{
    release();
    if (!m_failure.empty())
        return;
    auto task = std::make_shared<std::packaged_task<Prepared()>>([info = m_info, problem, factory] {
        std::unique_ptr<Engine> engine = factory(info, problem);
        const double secondsPerWave = warmUp(*engine, problem);
        return Prepared{std::move(engine), secondsPerWave};
    });
    m_pending = std::make_shared<std::future<Prepared>>(task->get_future());
    auto job = [task = std::move(task)] { (*task)(); };
    if (!needsBuild)
        return runInBackground(std::move(job));
    // The host is a fair stand-in for a CPU's driver, so there only the general program is worth finishing.
    const bool isOnlyNow = m_info.kind == DeviceKind::Cpu && problem.kernels == Kernels::Specialised;
    buildInBackground(m_info.id, m_pending, std::move(job), isOnlyNow ? Worth::OnlyNow : Worth::Finishing);
}

void PoolMember::collect(std::chrono::milliseconds patience)
{
    if (!isPreparing() || m_pending->wait_for(patience) != std::future_status::ready)
        return;
    try {
        Prepared prepared = std::exchange(m_pending, nullptr)->get();
        m_engine = std::move(prepared.engine);
        m_speed.width = m_engine->width();
        m_speed.secondsPerWave = m_bestSecondsPerWave = prepared.secondsPerWave;
        m_recentWaves = m_recentSeconds = 0;
        m_sinceReview.restart();
    } catch (const std::exception& error) {
        fail(error);
    }
}

void PoolMember::fail(const std::exception& error)
{
    m_failure = describeFailure(error);
    release();
}

void PoolMember::release()
{
    m_pending = {};
    m_engine.reset();
    items = 0;
}

bool PoolMember::attempt(const std::function<void(Engine&)>& job)
{
    try {
        if (hasEngine())
            job(*m_engine);
    } catch (const std::exception& error) {
        fail(error);
    }
    return hasEngine();
}

std::uint64_t PoolMember::wavesPerLaunch() const
{
    constexpr double launchSeconds = 0.02;
    return static_cast<std::uint64_t>(std::clamp(launchSeconds / m_speed.secondsPerWave, 1.0, 1e9));
}

void PoolMember::recordWork(double waves, double seconds, std::uint64_t evaluations)
{
    m_recentWaves += waves;
    m_recentSeconds += seconds;
    m_recentEvaluations += evaluations;
    m_evaluations += evaluations;
}

void PoolMember::review()
{
    if (m_recentWaves > 0) {
        m_speed.secondsPerWave = (m_speed.secondsPerWave + m_recentSeconds / m_recentWaves) / 2;
        m_bestSecondsPerWave = std::min(m_bestSecondsPerWave, m_speed.secondsPerWave);
    } else if (hasEngine()) {
        // A device that was left out for being slow may have been busy with something else, and gets another chance.
        m_speed.secondsPerWave = std::max(m_bestSecondsPerWave, 0.9 * m_speed.secondsPerWave);
    }
    const double rate = static_cast<double>(m_recentEvaluations) / m_sinceReview.seconds();
    m_evaluationsPerSecond =
        m_evaluationsPerSecond == 0 || items == 0 ? rate : 0.7 * m_evaluationsPerSecond + 0.3 * rate;
    m_recentWaves = m_recentSeconds = 0;
    m_recentEvaluations = 0;
    m_sinceReview.restart();
}

double PoolMember::evaluationsPerSecond() const
{
    return m_evaluationsPerSecond > 0 ? m_evaluationsPerSecond
                                      : static_cast<double>(m_recentEvaluations) / m_sinceReview.seconds();
}

} // namespace lehr
