#include "app/cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr::cli {

const Argument* Arguments::find(std::string_view name) const
{
    const auto found = std::ranges::find(given, name, &Argument::name);
    return found == given.end() ? nullptr : &*found;
}

const Argument& Arguments::at(std::string_view name) const
{
    if (const Argument* argument = find(name))
        return *argument;
    throw InputError(fmt::format("{} is required.", name));
}

std::vector<GivenSetting> Arguments::settingsIn(std::span<const SettingGroup> groups) const
{
    std::vector<GivenSetting> settings;
    for (const SettingGroup& group : groups) {
        for (const Setting& setting : group.settings) {
            if (const Argument* argument = setting.name ? find(fmt::format("--{}", setting.name)) : nullptr)
                settings.push_back({setting.name, valueNameOf(setting).empty() ? Texts{"on"} : argument->values});
        }
    }
    return settings;
}

} // namespace lehr::cli
