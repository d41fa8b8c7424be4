#pragma once

#include "app/cli/command.h"
#include "core/model/project.h"

#include <string>
#include <vector>

namespace lehr::cli {

/// An option, and what it changes in a project that already has its table.
struct Setting {
    Option option;
    void (*apply)(Project&, const Argument&) = nullptr;
};

struct SettingGroup {
    std::string title;
    std::vector<Setting> settings;
};

/// In the order in which they are listed and applied.
[[nodiscard]] std::vector<SettingGroup> settingList();

} // namespace lehr::cli
