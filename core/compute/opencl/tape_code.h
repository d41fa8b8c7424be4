#pragma once

#include "core/expr/tape.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace lehr {

constexpr int interpreterRegisters = 24;

/// A tape as kernels/interpreter.cl reads it. Nothing if it needs more registers than that has.
[[nodiscard]] std::optional<std::vector<std::int32_t>> encodeTape(const Tape& tape);

} // namespace lehr
