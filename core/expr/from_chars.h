#pragma once

#include <charconv>
#include <concepts>

namespace lehr {

/// As std::from_chars(), which libc++ 19 has only for integers. A number that is too small for a double gives 0.
std::from_chars_result fromChars(const char* first, const char* last, double& value,
                                 std::chars_format format = std::chars_format::general);

template <std::integral Integer>
std::from_chars_result fromChars(const char* first, const char* last, Integer& value)
{
    return std::from_chars(first, last, value);
}

} // namespace lehr
