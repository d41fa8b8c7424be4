#pragma once

#include "core/settings/setting_text.h"

#include <lehr/warning.h>

namespace lehr {

/// Throws InputError, naming the setting, its value and the rule.
void validate(const TrainingOptions& options);

/// A warning for each setting that has no effect on a run with these settings, although it was changed or given.
[[nodiscard]] Warnings unusedSettings(const RunSettings& settings, std::span<const GivenSetting> given = {});

} // namespace lehr
