#include "ui/common/background_task.h"

#include <utility>

namespace lehr {

void BackgroundTask::cancel()
{
    m_waiting = nullptr;
    m_isWanted = false;
    m_thread.request_stop();
}

void BackgroundTask::enqueue(Job job)
{
    cancel();
    m_waiting = std::move(job);
    launchWaiting();
}

void BackgroundTask::launchWaiting()
{
    if (m_thread.joinable() || !m_waiting)
        return;
    m_isWanted = true;
    m_thread = std::jthread([this, job = std::exchange(m_waiting, nullptr)](const std::stop_token& stop) {
        Reply reply;
        try {
            reply = job(stop);
        } catch (const std::exception& error) {
            reply = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        QMetaObject::invokeMethod(this, [this, reply = std::move(reply)] { deliver(reply); }, Qt::QueuedConnection);
    });
}

void BackgroundTask::deliver(const Reply& reply)
{
    m_thread.join();
    const bool wanted = std::exchange(m_isWanted, false);
    launchWaiting();
    if (wanted)
        reply();
}

} // namespace lehr
