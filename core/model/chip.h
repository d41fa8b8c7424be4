#pragma once

#include <cstddef>

namespace lehr {

enum class Chip { Atmega328p, CortexM0, CortexM4 };

/// What an export adds to a program, and what one call takes.
struct ChipCost {
    std::size_t flashBytes = 0;
    std::size_t ramBytes = 0; // The stack of a call, and any variables of the C library.
    std::size_t cycles = 0;
};

} // namespace lehr
