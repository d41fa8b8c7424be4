#pragma once

#include "core/expr/tape.h"

#include <optional>
#include <string_view>
#include <vector>

namespace lehr {

/// A function of the language: one operation, or an expression in the arguments x, y and z.
struct Function {
    std::string_view name;
    int argumentCount = 1;
    Op op = Op::Variable;
    std::string_view definition;
};

/// Also finds a function by its name in C or NumPy, and a preset.
[[nodiscard]] std::optional<Function> findFunction(std::string_view name);

/// One name for each function.
[[nodiscard]] std::vector<std::string_view> functionNames();

} // namespace lehr
