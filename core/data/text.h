#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

/// Equal for names or labels that differ only by case, surrounding spaces or Unicode form.
[[nodiscard]] std::string matchKey(std::string_view text);

/// Without the spaces, tabs and line ends around it.
[[nodiscard]] constexpr std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// The finite number that a label spells, with a decimal point or comma.
[[nodiscard]] std::optional<double> labelNumber(std::string_view label);

/// In lower case: "SampleID" and "sample_id" both give "sample", "id".
[[nodiscard]] std::vector<std::string> nameWords(std::string_view name);

[[nodiscard]] bool isAmong(std::string_view word, std::initializer_list<std::string_view> words);

/// For messages: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);
/// The first few in quotes, and how many more there are.
[[nodiscard]] std::string quotedList(std::span<const std::string> texts);
/// "1 row", "2 rows".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

} // namespace lehr
