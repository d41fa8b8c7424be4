#pragma once

#include "core/io/columns/column_reading.h"

namespace lehr {

/// Makes missing the values that the user named, and the codes for "no reading", such as -999, that lie far from every
/// other value. Returns how many of the codes there were.
std::size_t blankMissingCodes(const ColumnReading& reading);

} // namespace lehr
