#pragma once

#include "core/expr/tape.h"

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

/// An expression over named columns, in the language of activations.
struct ColumnFormula {
    /// `constants` are further names that it may use. Throws ExpressionError.
    ColumnFormula(std::string_view text, std::span<const std::string> names,
                  const std::map<std::string_view, double>& constants = {});

    Tape tape;
    std::vector<int> columns; // For each of the tape's variables, its place among the names.
};

/// A column's name as a formula has to spell it.
[[nodiscard]] std::string nameInFormula(const std::string& name);

} // namespace lehr
