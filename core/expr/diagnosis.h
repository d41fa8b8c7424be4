#pragma once

#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <string>
#include <string_view>

// What the parser says about a fault: its cause, and what was probably meant.
namespace lehr {

[[nodiscard]] std::string explainMissingValue(const Token& found);
[[nodiscard]] std::string explainUnexpected(const Token& previous, const Token& found, std::string_view expected);
/// For a name that is neither a value nor a function with its bracket.
[[nodiscard]] std::string explainName(const Token& name, const Token& following, const NameScope& scope);
[[nodiscard]] std::string explainArgumentCount(const Token& name, int expected, std::size_t given);

} // namespace lehr
