#pragma once

#include "core/io/columns/column_reading.h"

#include <optional>
#include <string_view>

namespace lehr {

/// A number and what follows it: "4.7k", "900 mA".
struct Quantity {
    Cell number;
    std::string_view suffix; // Without any comment at the end of the line.
    bool isSpaced = false;
};

[[nodiscard]] std::optional<Quantity> splitQuantity(std::string_view word, std::optional<char> decimal);

/// Turns words such as "4.2 V", "4.7k" and "1h30m" into numbers, if the column's words agree on what they measure.
void readQuantities(const ColumnReading& reading);

/// Notes the unit that the line of units gives a column of numbers, or else its name, as in "mass (kg)". For a model,
/// checks it against that of the training table.
void noteDeclaredUnit(const ColumnReading& reading, std::string_view unitsField);

} // namespace lehr
