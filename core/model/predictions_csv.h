#pragma once

#include "core/data/encoding.h"
#include "core/model/prediction.h"

#include <string>
#include <string_view>

namespace lehr {

[[nodiscard]] std::vector<std::string> predictionHeadings(const Encoding& encoding, const Predictions& predictions);

/// A header, then a line a row: each target's value, or the class and then each class's probability as TARGET:CLASS.
/// Any distances come last. A row that could not be predicted has empty cells.
[[nodiscard]] std::string predictionsCsv(const Encoding& encoding, const Predictions& predictions);

/// Quoted where it has to be, and with an apostrophe in front if a spreadsheet would take it for a formula.
[[nodiscard]] std::string csvTextCell(std::string_view text);

} // namespace lehr
