#include "core/compute/device_list.h"

#include "core/compute/hardware.h"
#include "core/compute/opencl/opencl_device.h"
#include "core/compute/worker_threads.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace lehr {

const std::vector<DeviceInfo>& listDevices()
{
    static const std::vector<DeviceInfo> devices = [] {
        std::vector<DeviceInfo> all;
        for (const OpenClDevice& device : openClDevices())
            all.push_back(device.info());
        all.push_back(hostDevice());
        return all;
    }();
    return devices;
}

DeviceInfo hostDevice()
{
    return {.id = "host",
            .name = "Processor, without OpenCL",
            .kind = DeviceKind::Host,
            .driver = "built in",
            .computeUnits = WorkerThreads::coreCount()};
}

std::string driverAdvice()
{
    if (listDevices().size() > 1 || !driverFaults().empty())
        return driverFaults();
    const std::string_view advice =
#ifdef __linux__
        "On Debian, install pocl-opencl-icd.";
#else
        "The graphics card's own driver, from its maker, includes one.";
#endif
    return fmt::format("No OpenCL driver was found, so Lehr trains on the processor without one, which is slower. {}",
                       advice);
}

std::string deviceAdvice()
{
    const bool hasGpu = std::ranges::count(listDevices(), DeviceKind::Gpu, &DeviceInfo::kind) > 0;
    const std::string drivers = driverAdvice();
    const std::string cards = hasGpu || !driverFaults().empty() ? "" : adviceForCards();
    return drivers + (drivers.empty() || cards.empty() ? "" : " ") + cards;
}

DeviceSelection selectDevices(std::string_view text)
{
    if (text == "host")
        return {.devices = {hostDevice()}, .areNamed = true}; // Without loading any driver.
    DeviceSelection selection{.devices = listDevices()};
    if (text == "all")
        return selection;
    if (text == "gpu" || text == "cpu") {
        const DeviceKind kind = text == "gpu" ? DeviceKind::Gpu : DeviceKind::Cpu;
        std::erase_if(selection.devices, [&](const DeviceInfo& device) { return device.kind != kind; });
        if (selection.devices.empty()) {
            throw InputError(fmt::format("There is no OpenCL device of the kind '{}'; choose 'all' or 'host'. {}", text,
                                         deviceAdvice()));
        }
        return selection;
    }

    selection = {.areNamed = true};
    for (const auto part : std::views::split(text, ',')) {
        const std::string_view id(part.begin(), part.end());
        const auto device = std::ranges::find(listDevices(), id, &DeviceInfo::id);
        if (device == listDevices().end()) {
            throw InputError(fmt::format("There is no device '{}'. Choose all, gpu, cpu, or from these: {}.", id,
                                         fmt::join(listDevices() | std::views::transform(&DeviceInfo::id), ", ")));
        }
        if (std::ranges::count(selection.devices, id, &DeviceInfo::id) == 0)
            selection.devices.push_back(*device);
    }
    return selection;
}

} // namespace lehr
