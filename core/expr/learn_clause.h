#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

constexpr std::size_t maximumLearnedConstants = 8;

/// A number in an activation that is trained with the weights.
struct LearnedConstant {
    std::string name;
    double start = 0;
};

/// An activation's text, taken apart at the word "learn", as in "x*sigmoid(b*x) learn b=1".
struct LearnClause {
    /// Throws ExpressionError.
    explicit LearnClause(std::string_view text);

    std::string_view body; // The whole text, if it has no such clause.
    std::vector<LearnedConstant> constants;
};

/// The body with each of these names replaced by its text.
[[nodiscard]] std::string withNamesReplaced(std::string_view body,
                                            std::span<const std::pair<std::string, std::string>> replacements);

} // namespace lehr
