#pragma once

#include "core/model/project.h"

namespace lehr {

using RunList = std::vector<std::shared_ptr<const Run>>;

/// Those of the runs that the project does not have.
[[nodiscard]] RunList runsLacking(const Project& project, RunList runs);

/// What saving a project, with the tables that it has, over an earlier one would lose, such as "2 runs". One model in
/// place of another, or one study, is what saving means, unless another program has only just put it there.
[[nodiscard]] std::vector<std::string> whatWouldBeLost(const Project& earlier, const Project& project, bool isFresh);

} // namespace lehr
