#pragma once

#include "app/cli/command.h"
#include "core/model/project.h"

#include <vector>

// What every command that trains has in common.
namespace lehr::cli {

/// Where the rows come from, how they are read and used, the network, and the training.
[[nodiscard]] std::vector<OptionGroup> settingOptions();

/// Those that were given, but for the reading of a table.
[[nodiscard]] std::vector<GivenSetting> givenSettings(const Arguments& arguments);

/// The table, project or example that was named, with every setting that was given in place of its own.
/// Its table is never null. Throws InputError.
[[nodiscard]] Project requestedProject(const Arguments& arguments, Console& console);

} // namespace lehr::cli
