#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/text_table.h"
#include "core/compute/device_list.h"
#include "core/model/names.h"

#include <nlohmann/json.hpp>

template <>
inline constexpr auto lehr::enumNames<lehr::DeviceKind> = nameList("gpu", "cpu", "accelerator", "host");

namespace lehr::cli {
namespace {

ExitStatus runDevices(const Arguments& /*arguments*/, Console& console)
{
    TextTable table{{"Id", "Kind", "Units", "Name", "Driver"}};
    Json devices = Json::array();
    for (const DeviceInfo& device : listDevices()) {
        const std::string kind(nameOf(device.kind));
        table.push_back({device.id, kind, std::to_string(device.computeUnits), device.name, device.driver});
        devices.push_back({{"id", device.id},
                           {"name", device.name},
                           {"kind", kind},
                           {"driver", device.driver},
                           {"compute_units", device.computeUnits}});
    }
    console.warn(deviceAdvice());
    console.finish(aligned(table), {{"devices", devices}});
    return ExitStatus::Done;
}

} // namespace

Command devicesCommand()
{
    return {"devices", "List the devices that can train, with their ids for --devices.", {"devices"}, {}, runDevices};
}

} // namespace lehr::cli
