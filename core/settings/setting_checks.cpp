#include "core/settings/setting_checks.h"

#include "core/model/names.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

std::string ruleOf(const SettingRange& range)
{
    if (std::isinf(range.high))
        return fmt::format("{} {}", range.excludesLow ? "more than" : "at least", range.low);
    return range.excludesHigh ? fmt::format("at least {} and below {}", range.low, range.high)
                              : fmt::format("from {} to {}", range.low, range.high);
}

template <typename Value>
void checkRange(const SettingRange& range, const Value& value)
{
    if constexpr (IsOptional<Value>) {
        if (value)
            checkRange(range, *value);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        const auto number = static_cast<double>(value);
        const bool isAllowed = (range.excludesLow ? number > range.low : number >= range.low)
                               && (range.excludesHigh ? number < range.high : number <= range.high);
        if (!isAllowed || !std::isfinite(number)) {
            throw InputError(fmt::format("{} is {}; it must be {}.", range.subject, value,
                                         std::isfinite(number) ? ruleOf(range) : "a finite number"));
        }
    }
}

} // namespace

void validate(const TrainingOptions& options)
{
    RunSettings settings{.options = options};
    for (const Setting* setting : allSettings()) {
        if (setting->range.subject)
            std::visit([&](const auto* value) { checkRange(setting->range, *value); }, setting->member.in(settings));
    }
    if (options.startTemperature && options.stopTemperature > options.startTemperature) {
        throw InputError(fmt::format("The stop temperature is {}; it must be at most the start temperature, {}.",
                                     *options.stopTemperature, *options.startTemperature));
    }
    if (options.devices.empty())
        throw InputError("No device is chosen; choose at least one.");
}

Warnings unusedSettings(const RunSettings& settings, std::span<const GivenSetting> given)
{
    Warnings warnings;
    for (const Setting* setting : allSettings()) {
        if (!setting->name || !setting->scope.users || setting->appliesTo(settings))
            continue;
        if (!hasDefaultValue(*setting, settings) || std::ranges::count(given, setting->name, &GivenSetting::name) > 0) {
            warnings.push_back({"unused-setting", fmt::format("The setting --{} has no effect here: it is only for {}.",
                                                              setting->name, setting->scope.users)});
        }
    }
    return warnings;
}

} // namespace lehr
