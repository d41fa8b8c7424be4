#include "app/cli/interruption.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace lehr::cli {
namespace {

std::atomic<bool> interruptSeen = false;

extern "C" void noteInterrupt(int number)
{
    interruptSeen = true;
    std::signal(number, noteInterrupt); // Some systems reset it, and a second Ctrl-C must not lose the model.
}

} // namespace

Interruption::Interruption()
    : m_watcher([this](const std::stop_token& done) { // A signal handler may not request the stop itself.
        while (!done.stop_requested() && !interruptSeen)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (interruptSeen)
            m_source.request_stop();
    })
{
    std::signal(SIGINT, noteInterrupt);
#ifndef _WIN32
    // A terminal also interrupts the linker that PoCL starts, and PoCL aborts if that dies. Later threads and their
    // child processes inherit this mask; the watcher still receives the signal.
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
#endif
}

} // namespace lehr::cli
