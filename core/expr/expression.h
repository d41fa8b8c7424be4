#pragma once

#include "core/expr/learn_clause.h"
#include "core/expr/tape.h"

#include <lehr/error.h>

#include <memory>
#include <string>
#include <string_view>

namespace lehr {

constexpr std::size_t maximumExpressionLength = 1000;
constexpr int maximumExpressionDepth = 50; // Of brackets, calls, signs and powers within each other.

/// A fault in an expression. what() is a whole message, with the position and any suggestion.
class ExpressionError : public InputError {
public:
    ExpressionError(std::string_view text, std::size_t position, std::size_t length, std::string reason);

    [[nodiscard]] std::size_t position() const { return m_position; } // In bytes, from 0.
    [[nodiscard]] std::size_t length() const { return m_length; }
    [[nodiscard]] const std::string& reason() const { return m_reason; } // Cause and suggestion, without the position.

private:
    std::size_t m_position;
    std::size_t m_length;
    std::string m_reason;
};

/// A function of x. Immutable and cheap to copy.
class Expression {
public:
    /// The identity, `x`.
    Expression();

    /// Takes an expression or a preset's name. Throws ExpressionError.
    [[nodiscard]] static Expression parse(std::string_view text);

    /// As it was typed. For people and project files; never for a compiler.
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool isIdentity() const;

    [[nodiscard]] const std::vector<LearnedConstant>& constants() const;
    /// With these numbers written in place of its learned constants.
    [[nodiscard]] Expression fixedAt(std::span<const float> values) const;

    /// Without values for the learned constants, they have their starting values.
    [[nodiscard]] double value(double x, std::span<const float> constants = {}) const;
    /// Always finite: 0 where the derivative overflows or does not exist.
    [[nodiscard]] double slope(double x) const;

    /// The tapes' variables are x, and then the learned constants.
    [[nodiscard]] const Tape& valueTape() const;
    [[nodiscard]] const Tape& slopeTape() const; // Computes the value too.

private:
    struct Compiled;
    explicit Expression(std::shared_ptr<const Compiled> compiled);

    std::shared_ptr<const Compiled> m_compiled;
};

} // namespace lehr
