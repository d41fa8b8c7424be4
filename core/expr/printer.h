#pragma once

#include "core/expr/tape.h"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

enum class Language { C, OpenCl, Glsl, Python, Plain, Spreadsheet, JavaScript, Matlab };

/// Of one cell's formula, in characters.
constexpr std::size_t longestSpreadsheetFormula = 8192;

/// How tightly a piece of code holds together, and so where it needs brackets.
enum class Binding { Loose, Sum, Product, Atom };

struct Code {
    std::string text;
    Binding binding = Binding::Atom;

    /// In brackets unless it binds at least so tightly.
    [[nodiscard]] std::string within(Binding needed) const { return binding < needed ? '(' + text + ')' : text; }
};

struct PrintedTape {
    struct Step {
        std::string name;
        std::string value;
    };
    std::vector<Step> steps; // Parts that are long or used twice, in order.
    Code value;
};

/// Prints tapes as source code, whatever the locale. Python code calls its functions on `m`, as NumPy names them.
class TapePrinter {
public:
    /// `prefix` starts the names of helper functions.
    explicit TapePrinter(Language language, std::string prefix = {});

    [[nodiscard]] PrintedTape print(const Tape& tape, const Code& variable);
    /// As one expression, repeating whatever is used twice. That can grow exponentially, so the text is cut off once it
    /// is longer than longestSpreadsheetFormula.
    [[nodiscard]] Code printInline(const Tape& tape, const Code& variable);
    /// The same, for a tape that may have several variables.
    [[nodiscard]] Code printInlineOf(const Tape& tape, std::span<const Code> variables);

    /// The shortest literal that gives this number back: as a float in C, OpenCL and GLSL.
    [[nodiscard]] std::string number(double value) const;
    /// Definitions of the helper functions that the code printed so far calls.
    [[nodiscard]] std::string helpers() const;

private:
    PrintedTape printTape(const Tape& tape, std::span<const Code> variables, bool hasSteps);

    Language m_language;
    std::string m_prefix;
    std::set<Op> m_used;
};

} // namespace lehr
