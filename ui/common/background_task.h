#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

namespace lehr {

/// Runs one piece of work at a time off the window's thread, and calls back on it. A new request supersedes the
/// earlier ones: they are asked to stop and their results are dropped. Work must capture values, never widgets.
/// Destroying the task stops the work and waits for it.
class BackgroundTask : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// `work` takes a std::stop_token and returns a value, which `done` receives. If it throws, failed() is emitted.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        enqueue([work = std::move(work), done = std::move(done)](const std::stop_token& stop) -> Reply {
            return [done, result = std::make_shared<decltype(work(stop))>(work(stop))] { done(std::move(*result)); };
        });
    }

    void cancel();
    /// Whether a callback is still to come.
    [[nodiscard]] bool isBusy() const { return m_isWanted || m_waiting; }

signals:
    void failed(const QString& message);

private:
    using Reply = std::function<void()>;
    using Job = std::function<Reply(const std::stop_token&)>;

    void enqueue(Job job);
    void launchWaiting();
    void deliver(const Reply& reply);

    Job m_waiting;
    bool m_isWanted = false; // The running job has not been superseded.
    std::jthread m_thread;
};

} // namespace lehr
