#pragma once

#include "core/data/table.h"

#include <cmath>
#include <span>

// What a numeric column's values say of the way to model it. All of these look only at the rows that they are given.
namespace lehr {

/// Whether it is positive, and its middle 80% runs over more than two powers of ten.
[[nodiscard]] bool spansDecades(const Column& column, const RowList& rows);

/// Whether it is never negative, and often exactly 0.
[[nodiscard]] bool pilesUpAtZero(const Column& column, const RowList& rows);

/// Pairs of rows whose inputs are alike: each of a sample of the rows, with each of its nearest others.
using Neighbours = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
[[nodiscard]] Neighbours findNeighbours(const Table& table, std::span<const std::size_t> inputs, const RowList& rows);

/// A whole turn in degrees or radians, if the column reaches both ends of one and no further. Otherwise 0.
[[nodiscard]] double turnOf(const Column& column, const RowList& rows);

/// Whether such a target jumps from one end of its turn to the other between neighbours.
[[nodiscard]] bool wrapsAsTarget(const Column& column, double turn, const Neighbours& neighbours);

/// Whether such an input is named as an angle, and the target is alike at both ends of its turn.
[[nodiscard]] bool wrapsAsInput(const Column& column, double turn, const Column& target, const RowList& rows);

/// Whether it holds a few whole numbers, and so may be grades or codes.
[[nodiscard]] bool hasFewWholeValues(const Column& column, const RowList& rows);

/// Whether those are codes: neighbours that differ skip values, where grades would differ by one.
[[nodiscard]] bool hasNoOrder(const Column& column, const RowList& rows, const Neighbours& neighbours);

/// The values that are not wild. A few values are wild if the gap to all others is ten times the range of those.
struct TameRange {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
};
[[nodiscard]] TameRange tameRangeOf(const Column& column, const RowList& rows);

/// More wild values than this are a feature of the column.
[[nodiscard]] std::size_t mostWildValues(std::size_t rowCount);

} // namespace lehr
