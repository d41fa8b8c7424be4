#include "core/expr/expression.h"

#include "core/expr/derivative.h"
#include "core/expr/parser.h"
#include "core/expr/presets.h"

#include <fmt/format.h>

#include <algorithm>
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
    std::string body;
    std::vector<LearnedConstant> constants;
    Tape value;
    Tape slope;

    [[nodiscard]] double evaluate(const Tape& tape, int instruction, double x, std::span<const float> values) const
    {
        if (constants.empty())
            return evaluateTape(tape, instruction, x);
        std::array<double, maximumLearnedConstants + 1> variables{x};
        for (std::size_t index = 0; index < constants.size(); ++index)
            variables[index + 1] = values.empty() ? constants[index].start : values[index];
        return evaluateTape(tape, instruction, variables);
    }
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
    const LearnClause clause(preset ? preset->expression : text);
    Graph graph;
    NameScope scope{{"x", graph.variable()}};
    for (const LearnedConstant& constant : clause.constants)
        scope.emplace(constant.name, graph.variable(static_cast<int>(scope.size())));
    const Graph::Node value = parseInto(graph, clause.body, scope);
    const Graph::Node slope = differentiate(graph, value);
    std::vector<Graph::Node> constantSlopes;
    while (constantSlopes.size() < clause.constants.size())
        constantSlopes.push_back(differentiate(graph, value, static_cast<int>(constantSlopes.size()) + 1));
    return Expression(
        std::make_shared<const Compiled>(Compiled{std::string(text), std::string(clause.body), clause.constants,
                                                  graph.tape(value), graph.tape(value, slope, constantSlopes)}));
}

const std::vector<LearnedConstant>& Expression::constants() const
{
    return m_compiled->constants;
}

Expression Expression::fixedAt(std::span<const float> values) const
{
    std::vector<std::pair<std::string, std::string>> numbers;
    for (const LearnedConstant& constant : constants()) {
        const float value = values[numbers.size()];
        numbers.emplace_back(constant.name, fmt::format(fmt::runtime(value < 0 ? "({})" : "{}"), value));
    }
    return numbers.empty() ? *this : parse(withNamesReplaced(m_compiled->body, numbers));
}

const std::string& Expression::text() const
{
    return m_compiled->text;
}

bool Expression::isIdentity() const
{
    return valueTape().instructions[valueTape().value].op == Op::Variable && constants().empty();
}

double Expression::value(double x, std::span<const float> constants) const
{
    return m_compiled->evaluate(valueTape(), valueTape().value, x, constants);
}

double Expression::slope(double x) const
{
    const double result = m_compiled->evaluate(slopeTape(), slopeTape().slope, x, {});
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
