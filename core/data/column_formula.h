#pragma once

#include "core/expr/tape.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

/// An expression over named columns, in the language of activations.
struct ColumnFormula {
    /// Throws ExpressionError.
    ColumnFormula(std::string_view text, std::span<const std::string> names);

    Tape tape;
    std::vector<int> columns; // For each of the tape's variables, its place among the names.
};

/// A column's name as a formula has to spell it.
[[nodiscard]] std::string nameInFormula(const std::string& name);

} // namespace lehr
