#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace lehr {

/// The candidate that `word` is most likely a misspelling of, if any is close. Case is ignored.
[[nodiscard]] std::optional<std::string_view> closestSpelling(std::string_view word,
                                                              std::span<const std::string_view> candidates);

/// For ASCII letters, whatever the locale.
constexpr char lowerCaseLetter(char character)
{
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

} // namespace lehr
