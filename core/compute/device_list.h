#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

enum class DeviceKind { Gpu, Cpu, Accelerator, Host };

struct DeviceInfo {
    std::string id; // "0", "1", ... for OpenCL devices; "host".
    std::string name;
    DeviceKind kind = DeviceKind::Host;
    std::string driver;
    int computeUnits = 1;
};

/// The OpenCL devices, then the host. The first call loads the drivers, which can take a second.
[[nodiscard]] const std::vector<DeviceInfo>& listDevices();

[[nodiscard]] DeviceInfo hostDevice();

struct DeviceSelection {
    std::vector<DeviceInfo> devices;
    bool areNamed = false; // By id, and so each must get work.
};

/// From TrainingOptions::devices. Throws InputError.
[[nodiscard]] DeviceSelection selectDevices(std::string_view text);

/// Is handed the job of loading the drivers. It may first hide some from the loader, or not run the job at all, and
/// returns the reason if it did either.
using DriverGuard = std::function<std::string(const std::function<void()>& list)>;
/// Before the first listing.
void setDriverGuard(DriverGuard guard);

/// What was wrong with a driver that is left out, or how to get one if there is none; otherwise empty.
[[nodiscard]] std::string driverAdvice();

/// The same, and what to install for a graphics card that no driver offers.
[[nodiscard]] std::string deviceAdvice();

} // namespace lehr
