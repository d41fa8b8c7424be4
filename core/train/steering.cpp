#include "core/train/steering.h"

#include <utility>

namespace lehr {

void Steering::setPaused(bool paused)
{
    const std::scoped_lock lock(m_mutex);
    m_paused = paused;
    m_resumed.notify_all();
}

void Steering::reheat()
{
    const std::scoped_lock lock(m_mutex);
    m_requests.reheat = true;
}

void Steering::setTemperature(double temperature)
{
    const std::scoped_lock lock(m_mutex);
    m_requests.temperature = temperature;
}

void Steering::setDeviceEnabled(const std::string& id, bool enabled)
{
    const std::scoped_lock lock(m_mutex);
    m_requests.devices[id] = enabled;
}

Steering::Requests Steering::take(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    m_resumed.wait(lock, stop, [this] { return !m_paused; });
    return std::exchange(m_requests, {});
}

} // namespace lehr
