#include "core/compute/opencl/opencl_device.h"

#include "core/compute/hardware.h"

#include <fmt/format.h>

namespace lehr {
namespace {

DeviceKind kindOf(const cl::Device& device)
{
    const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
    if ((type & CL_DEVICE_TYPE_GPU) != 0)
        return DeviceKind::Gpu;
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::Cpu : DeviceKind::Accelerator;
}

/// By Khronos's extension, or else by NVIDIA's or AMD's own.
std::optional<std::uint32_t> pciBusOf(const cl::Device& device)
{
    struct Query {
        const char* extension;
        cl_device_info name;
        std::size_t byte; // Of the answer.
    };
    const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
    for (const Query& query :
         {Query{"cl_khr_pci_bus_info", 0x410F, 4}, Query{"cl_nv_device_attribute_query", 0x4008, 0},
          Query{"cl_amd_device_attribute_query", 0x4037, 21}}) {
        std::array<std::uint8_t, 24> answer{};
        if (extensions.find(query.extension) != std::string::npos
            && clGetDeviceInfo(device(), query.name, answer.size(), answer.data(), nullptr) == CL_SUCCESS)
            return answer[query.byte];
    }
    return std::nullopt;
}

std::vector<cl::Platform> installedPlatforms()
{
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error&) {
        platforms.clear(); // The loader reports a system without drivers as an error.
    }
    return platforms;
}

std::vector<cl::Device> usableDevices(const cl::Platform& platform)
{
    std::vector<cl::Device> devices;
    try {
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        std::erase_if(devices, [](const cl::Device& device) {
            return device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE
                   || device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE;
        });
    } catch (const cl::Error&) {
        devices.clear(); // A driver whose card is gone must not hide the others.
    }
    return devices;
}

void addDevices(std::deque<OpenClDevice>& found)
{
    std::vector<cl::Device> devices;
    std::vector<DeviceIdentity> identities;
    for (std::size_t place = 0; const cl::Platform& platform : installedPlatforms()) {
        ++place;
        for (const cl::Device& device : usableDevices(platform)) {
            try {
                std::ignore = OpenClDevice(device, "");
                identities.push_back({place, platform.getInfo<CL_PLATFORM_NAME>(), kindOf(device) == DeviceKind::Cpu,
                                      device.getInfo<CL_DEVICE_VENDOR_ID>(), pciBusOf(device)});
                devices.push_back(device);
            } catch (const cl::Error&) {
                continue; // It cannot describe itself, and must not hide the others.
            }
        }
    }
    for (const std::size_t index : distinctDevices(identities))
        found.emplace_back(devices[index], std::to_string(found.size()));
}

DriverGuard& driverGuard()
{
    static DriverGuard guard;
    return guard;
}

struct DriverListing {
    std::deque<OpenClDevice> devices;
    std::string faults;
};

DriverListing& driverListing()
{
    // Never destroyed: drivers unload themselves at exit, in an order of their own.
    static auto* const listing = [] {
        auto* made = new DriverListing;
        if (driverGuard())
            made->faults = driverGuard()([made] { addDevices(made->devices); });
        else
            addDevices(made->devices);
        return made;
    }();
    return *listing;
}

} // namespace

OpenClDevice::OpenClDevice(const cl::Device& device, std::string id)
    : m_device(device)
    , m_info{.id = std::move(id),
             .name = device.getInfo<CL_DEVICE_NAME>(),
             .kind = kindOf(device),
             .driver = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>() + ' '
                       + device.getInfo<CL_DRIVER_VERSION>(),
             .computeUnits = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>())}
    , m_limits{.isCpu = m_info.kind == DeviceKind::Cpu,
               .vectorWidth = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()),
               .groupSize = static_cast<int>(std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                                      device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front())),
               .localBytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
               .computeUnits = m_info.computeUnits,
               .largestBuffer = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()}
{
}

DeviceLimits OpenClDevice::limits() const
{
    DeviceLimits limits = m_limits;
    limits.hasPreciseNatives = m_hasPreciseNatives;
    return limits;
}

void OpenClDevice::judgeNatives(const std::function<bool()>& arePrecise)
{
    std::call_once(m_nativesJudged, [&] { m_hasPreciseNatives = arePrecise(); });
}

const cl::Context& OpenClDevice::context()
{
    std::call_once(m_contextMade, [this] { m_context = cl::Context(m_device); });
    return m_context;
}

cl::Buffer OpenClDevice::allocate(std::size_t bytes)
{
    if (bytes > m_limits.largestBuffer) {
        throw std::runtime_error(fmt::format(
            "The run needs {} MB in one buffer, and the device allows {} MB. Use fewer rows, columns or chains",
            bytes >> 20, m_limits.largestBuffer >> 20));
    }
    return {context(), CL_MEM_READ_WRITE, bytes};
}

void setDriverGuard(DriverGuard guard)
{
    driverGuard() = std::move(guard);
}

std::deque<OpenClDevice>& openClDevices()
{
    return driverListing().devices;
}

const std::string& driverFaults()
{
    return driverListing().faults;
}

} // namespace lehr
