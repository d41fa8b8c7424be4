#pragma once

#include "core/train/method.h"

namespace lehr {

/// The original scheme: each round scatters candidates around the best network, and the best of them takes over.
[[nodiscard]] std::unique_ptr<Method> makeClassic(RunContext& run);

} // namespace lehr
