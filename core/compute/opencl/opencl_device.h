#pragma once

// Internal to this folder and its tests: OpenCL's header is heavy.
#include "core/compute/device_list.h"
#include "core/compute/opencl/kernel_shape.h"
#include "core/compute/opencl/recent_programs.h"

#include <CL/opencl.hpp>

#include <deque>
#include <mutex>

namespace lehr {

/// A device, its context and its programs, for the life of the process.
class OpenClDevice {
public:
    OpenClDevice(const cl::Device& device, std::string id);

    [[nodiscard]] const DeviceInfo& info() const { return m_info; }
    [[nodiscard]] DeviceLimits limits() const;
    /// The first call runs `arePrecise`, and limits() has its answer from then on.
    void judgeNatives(const std::function<bool()>& arePrecise);
    [[nodiscard]] const cl::Device& handle() const { return m_device; }
    /// Made at the first call, which can take a third of a second on a GPU.
    [[nodiscard]] const cl::Context& context();
    /// Throws std::runtime_error, with both sizes, if the device allows no buffer so large.
    [[nodiscard]] cl::Buffer allocate(std::size_t bytes);
    [[nodiscard]] RecentPrograms& programs() { return m_programs; }

private:
    cl::Device m_device;
    DeviceInfo m_info;
    DeviceLimits m_limits;
    std::once_flag m_contextMade;
    std::once_flag m_nativesJudged;
    std::atomic<bool> m_hasPreciseNatives = true;
    cl::Context m_context;
    RecentPrograms m_programs;
};

/// Every usable device of every platform, each card once. A device's id is its index.
[[nodiscard]] std::deque<OpenClDevice>& openClDevices();
/// What the DriverGuard said of that listing.
[[nodiscard]] const std::string& driverFaults();

} // namespace lehr
