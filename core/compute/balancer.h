#pragma once

#include <span>
#include <vector>

namespace lehr {

/// A device works in waves: up to `width` items take as long as one.
struct DeviceSpeed {
    int width = 1;
    double secondsPerWave = 1;
    bool mustWork = false;

    [[nodiscard]] double itemsPerSecond() const { return width / secondsPerWave; }
    [[nodiscard]] double secondsFor(int items) const
    {
        const int waves = (items + width - 1) / width;
        return waves * secondsPerWave;
    }
};

/// Deals out items so that the last device finishes as soon as it can. A device that would only slow the others gets
/// none, unless it must work.
[[nodiscard]] std::vector<int> balance(std::span<const DeviceSpeed> devices, int items);

/// When the last device finishes.
[[nodiscard]] double finishingTime(std::span<const DeviceSpeed> devices, std::span<const int> items);

} // namespace lehr
