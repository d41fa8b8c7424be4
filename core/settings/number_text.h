#pragma once

#include <lehr/error.h>

#include "core/expr/from_chars.h"
#include <charconv>
#include <string>
#include <vector>

// The values of options, as users type them.
namespace lehr {

/// Throws the InputError that says what an option's text has to be.
[[noreturn]] inline void rejectText(std::string_view option, std::string_view text, std::string_view expected)
{
    throw InputError(std::string(option).append(" is \"").append(text).append("\"; it must be ").append(expected)
                     + '.');
}

/// The number in a part of an option's text, or else rejectText().
template <typename Number>
[[nodiscard]] Number numberInText(std::string_view part, std::string_view option, std::string_view text,
                                  std::string_view expected)
{
    Number value{};
    const auto [end, error] = fromChars(part.data(), part.data() + part.size(), value);
    if (error == std::errc::result_out_of_range || (std::is_unsigned_v<Number> && part.starts_with('-')))
        rejectText(option, text, "within range");
    if (error != std::errc() || end != part.data() + part.size())
        rejectText(option, text, expected);
    return value;
}

[[nodiscard]] inline std::vector<std::string_view> splitAtCommas(std::string_view text)
{
    std::vector<std::string_view> parts;
    for (std::size_t comma = text.find(','); comma != std::string_view::npos; comma = text.find(',')) {
        parts.push_back(text.substr(0, comma));
        text.remove_prefix(comma + 1);
    }
    parts.push_back(text);
    return parts;
}

} // namespace lehr
