#pragma once

#include "core/train/method.h"

namespace lehr {

/// A population that cools, reheats for longer each time, and restarts its worst chains from its best. For a model of
/// several members it is split into as many families, which never mix.
[[nodiscard]] std::unique_ptr<Method> makeAnnealing(RunContext& run);

} // namespace lehr
