#pragma once

#include <stop_token>
#include <thread>

namespace lehr::cli {

/// Turns Ctrl-C into a stop request, for the rest of the program. Make it before any device is opened.
class Interruption {
public:
    Interruption();

    [[nodiscard]] std::stop_token token() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
    std::jthread m_watcher;
};

} // namespace lehr::cli
