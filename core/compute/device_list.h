#pragma once

#include <string>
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

/// How to get an OpenCL driver on this system if there is none; otherwise empty.
[[nodiscard]] std::string driverAdvice();

} // namespace lehr
