#pragma once

#include "core/train/train.h"

#include <chrono>

namespace lehr::cli {

/// A run's progress on standard error: a bar on a terminal, which goes when this does, or a line now and then in a log.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Progress& progress);

private:
    bool m_isTerminal;
    std::chrono::steady_clock::time_point m_lastShown = std::chrono::steady_clock::now();
};

} // namespace lehr::cli
