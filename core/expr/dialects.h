#pragma once

#include "core/expr/printer.h"

#include <map>
#include <string_view>

namespace lehr {

/// One operation in one language. In a pattern, {a}, {b} and {c} are the operands as they come; {a+} must bind like a
/// sum, {a*} like a product and {a!} like an atom; {a?} is taken as a condition. @ is the helpers' prefix.
struct Phrase {
    std::string_view pattern;
    Binding binding = Binding::Atom;
    std::string_view helper;
};

struct Dialect {
    std::map<Op, Phrase> phrases; // A comparison's phrase is a condition.
    Phrase conditionAsNumber;
    Phrase numberAsCondition;
};

[[nodiscard]] const Dialect& dialectOf(Language language);

} // namespace lehr
