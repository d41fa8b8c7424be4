#pragma once

#include "core/io/columns/column_reading.h"

#include <string_view>

// Text that holds a measurement, and could not be read as one.
namespace lehr {

/// "<0.5"
[[nodiscard]] bool isLimit(std::string_view word);

/// A digit, perhaps after a sign, a bracket or the like.
[[nodiscard]] bool startsLikeNumber(std::string_view word);

/// "1.5E+00-2.5E+00", where a minus sign has filled the gap between two columns of fixed width.
[[nodiscard]] bool hasNumbersRunTogether(std::string_view text);

/// Doubts the column for this word, with the cause and the remedy.
void doubtNearNumber(const ColumnReading& reading, const ColumnCells::WordUse& word, std::size_t rows);

/// For a column of labels or free text, whose cells are all words: doubts it if they are measurements after all.
void checkLabelsAreNoNumbers(const ColumnReading& reading, std::span<const ColumnCells::WordUse> words);

} // namespace lehr
