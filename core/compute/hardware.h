#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lehr {

/// What a driver says of a device, as far as it tells one piece of hardware from another.
struct DeviceIdentity {
    std::size_t platform = 0; // Its place among the platforms.
    std::string platformName;
    bool isCpu = false;
    std::uint32_t vendor = 0;
    std::optional<std::uint32_t> pciBus = {};
};

/// The indices of the devices to use, so that each piece of hardware is used once. A maker's own driver is preferred to
/// Mesa's. Two cards of one maker under different drivers count as one, unless both drivers say where they are.
[[nodiscard]] std::vector<std::size_t> distinctDevices(std::span<const DeviceIdentity> devices);

/// What to install for the graphics cards in a folder that is laid out as Linux's list of PCI devices. Empty if it has
/// none that Lehr knows a driver for.
[[nodiscard]] std::string adviceForCards(const std::filesystem::path& pciDevices = "/sys/bus/pci/devices");

} // namespace lehr
