#pragma once

#include <bit>
#include <cstdint>

namespace lehr {

/// A counter hash, the same as kernels/random.cl: any device can draw any chain's numbers for any step.
constexpr std::uint32_t hash(std::uint32_t key, std::uint32_t counter)
{
    std::uint32_t bits = key + counter * 0x9e3779b9U;
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

/// In [-0.5, 0.5).
constexpr float centred(std::uint32_t key, std::uint32_t counter)
{
    return std::bit_cast<float>(hash(key, counter) >> 9 | 0x3f800000U) - 1.5F;
}

} // namespace lehr
