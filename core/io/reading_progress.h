#pragma once

#include <lehr/error.h>

#include <functional>
#include <stop_token>

namespace lehr {

/// One stage's part of a reading's progress.
struct ReadingProgress {
    std::function<void(double)> onProgress;
    std::stop_token stop;
    double from = 0;
    double to = 1;

    [[nodiscard]] ReadingProgress stage(double start, double end) const
    {
        return {onProgress, stop, from + start * (to - from), from + end * (to - from)};
    }

    /// Throws InputError if a stop was requested.
    void report(std::size_t done, std::size_t total) const
    {
        if (stop.stop_requested())
            throw InputError("Reading was cancelled.");
        if (onProgress)
            onProgress(done < total ? from + (to - from) * static_cast<double>(done) / static_cast<double>(total) : to);
    }
};

} // namespace lehr
