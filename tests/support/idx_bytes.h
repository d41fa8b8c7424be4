#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lehr::test {

/// An IDX file of these sizes, whose values are already bytes of the type.
inline std::string idxBytes(const std::vector<std::uint32_t>& sizes, const std::string& values, char type = 0x08)
{
    std::string bytes{0, 0, type, static_cast<char>(sizes.size())};
    for (const std::uint32_t size : sizes) {
        for (int shift = 24; shift >= 0; shift -= 8)
            bytes += static_cast<char>(size >> shift);
    }
    return bytes + values;
}

} // namespace lehr::test
