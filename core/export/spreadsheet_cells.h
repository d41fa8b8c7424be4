#pragma once

#include "core/data/encoding.h"
#include "core/expr/printer.h"

namespace lehr {

/// Column 0 of row 2 is A2. Throws InputError.
[[nodiscard]] Code cellName(std::size_t column, std::size_t row);

/// With its equals sign. Throws InputError if no spreadsheet cell could hold it.
[[nodiscard]] std::string cellFormula(const Code& code);

/// A column's value as a spreadsheet holds it: a time counts days, from 1900 if it is a date.
[[nodiscard]] double asInCell(const Feature& feature, double value);

} // namespace lehr
