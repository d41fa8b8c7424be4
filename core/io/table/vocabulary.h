#pragma once

#include <string>
#include <string_view>

// The words that people and programs put in and around tables.
namespace lehr {

/// In ASCII.
[[nodiscard]] bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase);
[[nodiscard]] bool isAmongInAnyCase(std::string_view word, std::initializer_list<std::string_view> lowerCase);

/// "NA", "?", "#DIV/0!": missing in any column.
[[nodiscard]] bool meansMissing(std::string_view word);
/// Also "none" and "-", which among categories are labels.
[[nodiscard]] bool meansNoNumber(std::string_view word);

/// "-----"
[[nodiscard]] bool isRuler(std::string_view word);
/// "Total", "Mean:", "Grand total".
[[nodiscard]] bool isSummaryLabel(std::string_view word);
/// The length of the "#", "!", "//" or the like that makes a line with this first field a comment; 0 if there is none.
[[nodiscard]] std::size_t commentMarkLength(std::string_view firstField);

/// A name or label in composed Unicode, without the spaces, quotes or apostrophe that only protect it.
[[nodiscard]] std::string cleanLabel(std::string_view text);

} // namespace lehr
