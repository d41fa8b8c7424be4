#pragma once

#include "core/data/dataset.h"

#include <string>
#include <vector>

namespace lehr {

/// Whether a column's name says that it only identifies rows, and its values agree: `Id` is also a drain current.
[[nodiscard]] bool isNamedAsIdentifier(const Table& table, std::size_t index);

/// Warnings of inputs that would make a model look better than it is: identifiers, and copies of a target.
[[nodiscard]] Warnings suspectInputs(const Dataset& dataset);

} // namespace lehr
