#include "app/cli/interruption.h"

#include "app/cli/console.h"
#include "core/compute/background.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace lehr::cli {
namespace {

std::atomic<bool> interruptSeen = false;
std::atomic<bool> closedPipeSeen = false;
std::atomic<bool> hasWorkWorthSaving = false;

extern "C" void noteInterrupt(int number)
{
    interruptSeen = true;
    std::signal(number, noteInterrupt); // Some systems reset it, and a second Ctrl-C must not lose the model.
}

extern "C" void noteClosedPipe(int number)
{
    closedPipeSeen = true;
    std::signal(number, noteClosedPipe);
}

} // namespace

void outliveClosedPipes()
{
#ifndef _WIN32
    std::signal(SIGPIPE, noteClosedPipe);
#endif
}

Interruption::Interruption()
    : m_watcher([this](const std::stop_token& done) { // A signal handler may not request the stop itself.
        while (!done.stop_requested() && !m_source.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            if (interruptSeen || (closedPipeSeen && hasWorkWorthSaving))
                m_source.request_stop();
        }
    })
{
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
#ifndef _WIN32
    if (std::signal(SIGHUP, noteInterrupt) == SIG_IGN) // As nohup leaves it.
        std::signal(SIGHUP, SIG_IGN);
    // A terminal or a job's manager also signals the linker that PoCL starts, and PoCL aborts if that dies. Later
    // threads and their child processes inherit this mask; the watcher still receives the signals.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        sigaddset(&blocked, number);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
#endif
}

void Interruption::noteWorkWorthSaving()
{
    hasWorkWorthSaving = true;
}

void finishKernels(const std::stop_token& stop)
{
    if (awaitWorthwhileJobs(std::chrono::milliseconds(0)))
        return;
    writeDiagnostic(
        "Finishing the build of some kernels, so that later runs need not wait for them. Ctrl-C skips this.\n");
    awaitWorthwhileJobs(std::chrono::seconds(20), stop);
}

} // namespace lehr::cli
