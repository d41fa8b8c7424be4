#pragma once

#include "core/data/encoding.h"
#include "core/model/prediction.h"

#include <string>
#include <string_view>

namespace lehr {

[[nodiscard]] std::vector<std::string> predictionHeadings(const Encoding& encoding, const Predictions& predictions);

/// Under those headings, with numbers to so many digits. Only the carried cells are there if it could not be predicted.
[[nodiscard]] std::vector<std::string> predictionCells(const Encoding& encoding, const Predictions& predictions,
                                                       std::size_t row, int digits);

/// A header, then a line a row: any carried cells; each target's value, or the class and then each class's probability
/// as TARGET:CLASS; and then whatever else was requested.
[[nodiscard]] std::string predictionsCsv(const Encoding& encoding, const Predictions& predictions);

/// Quoted where it has to be, and with an apostrophe in front if a spreadsheet would take it for a formula.
[[nodiscard]] std::string csvTextCell(std::string_view text);

/// At least one such cell, with the line's end.
[[nodiscard]] std::string csvLine(std::span<const std::string> cells);

} // namespace lehr
