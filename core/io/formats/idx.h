#pragma once

#include "core/data/table.h"

#include <string>
#include <string_view>

namespace lehr {

/// IDX is MNIST's format: a type, the size of each dimension, then big-endian numbers.
[[nodiscard]] bool isIdx(std::string_view bytes);

/// A row for each item of the first dimension, and a column for each of its numbers. Throws InputError.
[[nodiscard]] Table readIdx(std::string_view bytes, std::string name);

/// Adds the column "label" from an IDX file of one number a row. Throws InputError, which calls that file `name`.
void addIdxLabels(Table& table, std::string_view bytes, const std::string& name);

} // namespace lehr
