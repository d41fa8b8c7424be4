#include "core/compute/hardware.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <set>

namespace lehr {
namespace {

bool isSameHardware(const DeviceIdentity& first, const DeviceIdentity& second)
{
    if (first.platform == second.platform || first.isCpu != second.isCpu)
        return false;
    return first.isCpu
           || (first.pciBus && second.pciBus ? first.pciBus == second.pciBus : first.vendor == second.vendor);
}

std::uint32_t hexadecimalIn(const std::filesystem::path& file)
{
    std::uint32_t number = 0;
    std::ifstream(file) >> std::hex >> number;
    return number;
}

} // namespace

std::vector<std::size_t> distinctDevices(std::span<const DeviceIdentity> devices)
{
    std::vector<std::size_t> order(devices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return devices[index].platformName == "Clover" ? 2 : devices[index].platformName == "rusticl" ? 1 : 0;
    });
    std::vector<std::size_t> kept;
    for (const std::size_t index : order) {
        if (std::ranges::none_of(kept,
                                 [&](std::size_t other) { return isSameHardware(devices[index], devices[other]); }))
            kept.push_back(index);
    }
    std::ranges::sort(kept);
    return kept;
}

std::string adviceForCards(const std::filesystem::path& pciDevices)
{
    constexpr std::uint32_t displayClass = 3;
    const std::map<std::uint32_t, const char*> drivers{
        {0x10de,
         "An NVIDIA graphics card is present, but no OpenCL driver offers it. On Debian, install nvidia-opencl-icd."},
        {0x1002, "An AMD graphics card is present, but no OpenCL driver offers it. Install AMD's ROCm OpenCL runtime, "
                 "or mesa-opencl-icd 23.1 or later with RUSTICL_ENABLE=radeonsi."},
        {0x8086,
         "An Intel graphics card is present, but no OpenCL driver offers it. On Debian, install intel-opencl-icd."}};
    std::set<std::uint32_t> vendors;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(pciDevices, absent)) {
        if (hexadecimalIn(entry.path() / "class") >> 16 == displayClass)
            vendors.insert(hexadecimalIn(entry.path() / "vendor"));
    }
    std::string advice;
    for (const auto& [vendor, text] : drivers) {
        if (vendors.contains(vendor))
            advice += (advice.empty() ? "" : " ") + std::string(text);
    }
    return advice;
}

} // namespace lehr
