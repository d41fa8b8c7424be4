#pragma once

#include "core/export/integer/value_range.h"

#include <optional>

// A function of one number, as data for a routine. A tolerance is in steps of the result.

namespace lehr {

/// The pieces of one function for Routine::Curves. It keeps jumps, and rises wherever the function only rises.
[[nodiscard]] Words fitPieces(const RealFunction& function, const FixedPoint& from, const FixedPoint& to,
                              double tolerance);
constexpr std::size_t wordsOfAPiece = 4;

struct FittedTable {
    FixedPoint from;
    FixedPoint to;
    Words data; // For Routine::Table, with a count of 1.
};

/// The shortest table that meets the tolerance over the range, if any does. Its results stay within ±reach.
/// `usableScale` gives the finest step that its input can have, from a wanted one up.
[[nodiscard]] std::optional<FittedTable> fitTable(const RealFunction& function, const ValueRange& range, int reach,
                                                  double tolerance, const RealFunction& usableScale);

/// Without the ends in which the function stays within `slack` of its value at that end.
[[nodiscard]] ValueRange withoutFlatEnds(const RealFunction& function, const ValueRange& range, double slack);

/// Whether the function only holds its argument within two limits, as ReLU does.
[[nodiscard]] bool onlyClamps(const RealFunction& function, const ValueRange& range);

} // namespace lehr
