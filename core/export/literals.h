#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lehr {

enum class Alphabet { Unicode, Ascii };

/// On one line and in double quotes, with every control or invisible character escaped. It is a Python string literal,
/// and cannot end or extend a line comment in any language.
[[nodiscard]] std::string quotedText(std::string_view text, Alphabet alphabet = Alphabet::Unicode);

/// A C string literal of the same bytes, all ASCII and free of trigraphs.
[[nodiscard]] std::string cStringLiteral(std::string_view text);

/// The items with commas between. If they are many, on lines of their own that start with `indent` + 4 spaces.
[[nodiscard]] std::string commaList(std::span<const std::string> items, std::size_t indent = 0);

} // namespace lehr
