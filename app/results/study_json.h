#pragma once

#include "app/results/run_json.h"

namespace lehr {

[[nodiscard]] Json comparisonJson(const Study& study);
[[nodiscard]] Json sizeSearchJson(const Study& study);

} // namespace lehr
