#pragma once

#include "core/data/random_sequence.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

// Hashes that are the same on every system, since project files hold them.
namespace lehr {

[[nodiscard]] inline std::uint64_t hashWith(std::uint64_t hash, std::uint64_t more)
{
    return RandomSequence(hash ^ more).next();
}

/// The same for every NaN, and for both zeros.
[[nodiscard]] inline std::uint64_t hashOf(double value)
{
    return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0);
}

[[nodiscard]] inline std::uint64_t hashOf(std::string_view text)
{
    std::uint64_t hash = 0;
    for (const unsigned char byte : text)
        hash = hashWith(hash, byte);
    return hash;
}

} // namespace lehr
