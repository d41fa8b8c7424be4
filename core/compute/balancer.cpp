#include "core/compute/balancer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

/// Waiting for one another and moving chains cost something, so sharing has to promise at least this.
constexpr double worthwhileSpeedUp = 1.15;

int itemsWithin(const DeviceSpeed& device, double seconds, int most)
{
    return static_cast<int>(std::min<double>(most, std::floor(seconds / device.secondsPerWave + 1e-9) * device.width));
}

} // namespace

std::vector<int> balance(std::span<const DeviceSpeed> devices, int items)
{
    std::vector<std::size_t> order(devices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return devices[index].itemsPerSecond(); });

    const auto deal = [&](double seconds) {
        std::vector<int> counts(devices.size());
        int left = items;
        for (const std::size_t index : order)
            left -= counts[index] = devices[index].mustWork && left > 0 ? 1 : 0;
        for (const std::size_t index : order) {
            const int more = std::clamp(itemsWithin(devices[index], seconds, items) - counts[index], 0, left);
            counts[index] += more;
            left -= more;
        }
        return counts;
    };

    const double alone = devices[order.front()].secondsFor(items);
    double tooShort = 0;
    double enough = alone;
    for (int halving = 0; halving < 40; ++halving) {
        const double seconds = (tooShort + enough) / 2;
        const std::vector<int> counts = deal(seconds);
        (std::accumulate(counts.begin(), counts.end(), 0) == items ? enough : tooShort) = seconds;
    }
    const bool mustShare = std::ranges::count(devices, true, &DeviceSpeed::mustWork) > 1;
    return deal(mustShare || enough * worthwhileSpeedUp < alone ? enough : alone);
}

double finishingTime(std::span<const DeviceSpeed> devices, std::span<const int> items)
{
    double seconds = 0;
    for (std::size_t index = 0; index < devices.size(); ++index)
        seconds = std::max(seconds, devices[index].secondsFor(items[index]));
    return seconds;
}

} // namespace lehr
