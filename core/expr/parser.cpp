#include "core/expr/parser.h"

#include "core/expr/diagnosis.h"
#include "core/expr/expression.h"
#include "core/expr/functions.h"
#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <numbers>

namespace lehr {
namespace {

/// Recursive descent, with a method for each level of precedence from the loosest to the tightest.
class ExpressionParser {
public:
    using Node = Graph::Node;

    ExpressionParser(Graph& graph, std::string_view text, const NameScope& scope)
        : m_graph(graph)
        , m_text(text)
        , m_scope(scope)
        , m_tokens(tokenise(text))
    {
    }

    Node whole()
    {
        const Node node = choice();
        if (next().kind != TokenKind::End)
            fail(next(), explainUnexpected(m_tokens[m_next - 1], next(), "an operator"));
        return node;
    }

private:
    Node choice()
    {
        const Node condition = either();
        if (!accept("?"))
            return condition;
        const Node chosen = nested(&ExpressionParser::choice);
        expect(":");
        return m_graph.apply(Op::Select, condition, chosen, nested(&ExpressionParser::choice));
    }

    Node either()
    {
        Node node = both();
        while (accept("or") || accept("||") || accept("|"))
            node = m_graph.apply(Op::Select, node, m_graph.constant(1), truthOf(both()));
        return node;
    }

    Node both()
    {
        Node node = negation();
        while (accept("and") || accept("&&") || accept("&"))
            node = m_graph.apply(Op::Select, node, truthOf(negation()), m_graph.constant(0));
        return node;
    }

    Node negation()
    {
        if (!accept("not") && !accept("!"))
            return comparison();
        return m_graph.apply(Op::Equal, nested(&ExpressionParser::negation), m_graph.constant(0));
    }

    Node truthOf(Node node) { return m_graph.apply(Op::Select, node, m_graph.constant(1), m_graph.constant(0)); }

    Node comparison()
    {
        const Node left = sum();
        if (!isAtComparison())
            return left;
        const std::string_view symbol = m_tokens[m_next++].text;
        const Node right = sum();
        if (isAtComparison()) // C and Python read a < x < b differently.
            fail(next(), "Comparisons cannot be chained. Write a < x and x < b.");
        if (symbol == "==")
            return m_graph.apply(Op::Equal, left, right);
        if (symbol == "!=")
            return m_graph.subtract(m_graph.constant(1), m_graph.apply(Op::Equal, left, right));
        const Op op = symbol.ends_with('=') ? Op::LessEqual : Op::Less;
        return symbol.starts_with('<') ? m_graph.apply(op, left, right) : m_graph.apply(op, right, left);
    }

    Node sum()
    {
        const Token& first = next();
        Node node = product();
        while (accept("+") || accept("-")) {
            const Op op = m_tokens[m_next - 1].text == "+" ? Op::Add : Op::Subtract;
            node = defined(first, m_graph.apply(op, node, product()));
        }
        return node;
    }

    Node product()
    {
        const Token& first = next();
        Node node = signedPower();
        while (accept("*") || accept("/")) {
            const Op op = m_tokens[m_next - 1].text == "*" ? Op::Multiply : Op::Divide;
            node = defined(first, m_graph.apply(op, node, signedPower()));
        }
        return node;
    }

    Node signedPower()
    {
        if (accept("-"))
            return m_graph.negate(nested(&ExpressionParser::signedPower));
        if (accept("+"))
            return nested(&ExpressionParser::signedPower);
        const Token& first = next();
        const Node base = operand();
        if (!accept("^") && !accept("**"))
            return base;
        return defined(first, m_graph.apply(Op::Pow, base, nested(&ExpressionParser::signedPower)));
    }

    Node operand()
    {
        if (accept("(")) {
            const Node node = nested(&ExpressionParser::choice);
            expect(")");
            return node;
        }
        const Token& token = next();
        if (token.kind != TokenKind::Number && token.kind != TokenKind::Name)
            fail(token, explainMissingValue(token));
        ++m_next;
        if (token.kind == TokenKind::Number)
            return m_graph.constant(token.number);
        if (const auto entry = m_scope.find(token.text); entry != m_scope.end())
            return entry->second;
        if (token.text == "pi" || token.text == "M_PI")
            return m_graph.constant(std::numbers::pi);
        if (token.text == "e" || token.text == "M_E")
            return m_graph.constant(std::numbers::e);
        const auto function = findFunction(token.text);
        if (!function || !accept("("))
            fail(token, explainName(token, next(), m_scope));
        return defined(token, call(token, *function));
    }

    Node call(const Token& name, const Function& function)
    {
        std::vector<Node> arguments;
        do
            arguments.push_back(nested(&ExpressionParser::choice));
        while (accept(","));
        expect(")");
        if (std::ssize(arguments) != function.argumentCount)
            fail(name, explainArgumentCount(name, function.argumentCount, arguments.size()));
        arguments.resize(3);
        if (function.definition.empty())
            return m_graph.apply(function.op, arguments[0], arguments[1]);
        try {
            return parseInto(m_graph, function.definition,
                             {{"x", arguments[0]}, {"y", arguments[1]}, {"z", arguments[2]}});
        } catch (const ExpressionError&) { // Its position is in the definition, which the user never typed.
            rejectUndefined(name);
        }
    }

    Node nested(Node (ExpressionParser::*rule)())
    {
        if (++m_depth > maximumExpressionDepth)
            fail(next(), fmt::format("The expression is nested more than {} deep.", maximumExpressionDepth));
        const Node node = (this->*rule)();
        --m_depth;
        return node;
    }

    [[nodiscard]] Node defined(const Token& first, Node node) const
    {
        if (m_graph.isUndefined(node))
            rejectUndefined(first);
        return node;
    }

    [[noreturn]] void rejectUndefined(const Token& first) const
    {
        const std::string_view part = m_text.substr(first.begin, m_tokens[m_next - 1].end - first.begin);
        throw ExpressionError(m_text, first.begin, part.size(), fmt::format("{} has no finite value.", part));
    }

    [[nodiscard]] const Token& next() const { return m_tokens[m_next]; }

    [[nodiscard]] bool isAtComparison() const
    {
        return next().kind == TokenKind::Symbol && next().text.find_first_of("<>=") != std::string_view::npos;
    }

    bool accept(std::string_view symbol)
    {
        const bool found = next().kind == TokenKind::Symbol && next().text == symbol;
        m_next += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view symbol)
    {
        if (!accept(symbol))
            fail(next(), explainUnexpected(m_tokens[m_next - 1], next(), fmt::format("'{}'", symbol)));
    }

    [[noreturn]] void fail(const Token& token, const std::string& reason) const
    {
        throw ExpressionError(m_text, token.begin, token.end - token.begin, reason);
    }

    Graph& m_graph;
    std::string_view m_text;
    const NameScope& m_scope;
    const std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    int m_depth = 0;
};

} // namespace

Graph::Node parseInto(Graph& graph, std::string_view text, const NameScope& scope)
{
    if (text.size() > maximumExpressionLength) {
        throw ExpressionError(text, maximumExpressionLength, text.size() - maximumExpressionLength,
                              fmt::format("An expression may have at most {} characters.", maximumExpressionLength));
    }
    return ExpressionParser(graph, text, scope).whole();
}

} // namespace lehr
