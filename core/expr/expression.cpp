#include "core/expr/expression.h"

#include "core/expr/derivative.h"
#include "core/expr/parser.h"
#include "core/expr/presets.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace lehr {
namespace {

std::string describeExpressionFault(std::string_view text, std::size_t position, std::string_view reason)
{
    constexpr std::size_t longestQuoted = 120;
    // The lexer stops at the first character beyond ASCII, so bytes before a fault are characters.
    if (text.size() > longestQuoted)
        return fmt::format("In the expression, at character {}: {}", position + 1, reason);
    return fmt::format("In \"{}\", at character {}: {}", text, position + 1, reason);
}

} // namespace

ExpressionError::ExpressionError(std::string_view text, std::size_t position, std::size_t length, std::string reason)
    : InputError(describeExpressionFault(text, position, reason))
    , m_position(position)
    , m_length(length)
    , m_reason(std::move(reason))
{
}

struct Expression::Compiled {
    std::string text;
    Tape value;
    Tape slope;
};

Expression::Expression()
{
    static const Expression identity = parse("x");
    m_compiled = identity.m_compiled;
}

Expression::Expression(std::shared_ptr<const Compiled> compiled)
    : m_compiled(std::move(compiled))
{
}

Expression Expression::parse(std::string_view text)
{
    const Preset* preset = findPreset(text);
    Graph graph;
    const Graph::Node value = parseInto(graph, preset ? preset->expression : text, {{"x", graph.variable()}});
    const Graph::Node slope = differentiate(graph, value);
    return Expression(
        std::make_shared<const Compiled>(Compiled{std::string(text), graph.tape(value), graph.tape(value, slope)}));
}

const std::string& Expression::text() const
{
    return m_compiled->text;
}

bool Expression::isIdentity() const
{
    return valueTape().instructions[valueTape().value].op == Op::Variable;
}

double Expression::value(double x) const
{
    return evaluateTape(valueTape(), valueTape().value, x);
}

double Expression::slope(double x) const
{
    const double result = evaluateTape(slopeTape(), slopeTape().slope, x);
    return std::isfinite(result) ? result : 0;
}

const Tape& Expression::valueTape() const
{
    return m_compiled->value;
}

const Tape& Expression::slopeTape() const
{
    return m_compiled->slope;
}

} // namespace lehr
