#pragma once

#include <stop_token>
#include <thread>

namespace lehr::cli {

/// Keeps a write to a closed pipe from ending the program. Call it before anything is printed.
void outliveClosedPipes();

/// Turns Ctrl-C, SIGTERM, SIGHUP and a write to a closed pipe into a stop request, for the rest of the program.
/// Make it before any device is opened.
class Interruption {
public:
    Interruption();

    [[nodiscard]] std::stop_token token() const { return m_source.get_token(); }

    /// Until this is called, a closed pipe stops nothing: no one has asked for the work to be given up.
    static void noteWorkWorthSaving();

private:
    std::stop_source m_source;
    std::jthread m_watcher;
};

/// Waits a while for the builds that later runs need, and says so.
void finishKernels(const std::stop_token& stop);

} // namespace lehr::cli
