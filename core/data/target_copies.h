#pragma once

#include "core/data/table.h"

// Inputs that give the target away.
namespace lehr {

/// Whether a column is the target again: the same numbers, the same classes under other labels, or, under a name that
/// starts with the same word, the same quantity in another unit.
[[nodiscard]] bool copiesTarget(const Column& column, const Column& target, bool targetHasClasses);

/// Whether it is nearly the same numbers or, if `inAnyUnits`, a straight function of them. A sensor that is being
/// calibrated is so too, and rightly an input.
[[nodiscard]] bool nearlyCopiesTarget(const Column& column, const Column& target, bool inAnyUnits);

} // namespace lehr
