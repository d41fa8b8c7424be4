#pragma once

#include "app/cli/console.h"
#include "core/insight/side_by_side.h"

namespace lehr::cli {

[[nodiscard]] std::string sideBySideText(const SideBySide& sides);
[[nodiscard]] Json sideBySideJson(const SideBySide& sides);

} // namespace lehr::cli
