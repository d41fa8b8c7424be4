#include "core/expr/family.h"

#include "core/expr/expression.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lehr {
namespace {

std::string_view spannedText(std::string_view text, std::span<const Token> tokens)
{
    return tokens.empty() ? "" : text.substr(tokens.front().begin, tokens.back().end - tokens.front().begin);
}

/// The parts between the commas that stand outside brackets. `tokens` includes the end.
std::vector<std::string> parameterValues(std::string_view text, std::span<const Token> tokens)
{
    std::vector<std::string> values;
    int depth = 0;
    auto first = tokens.begin();
    for (auto token = first; token != tokens.end(); ++token) {
        if (token->text == "x")
            throw ExpressionError(text, token->begin, 1, "A parameter's values cannot depend on x.");
        depth += token->text == "(" ? 1 : token->text == ")" ? -1 : 0;
        if (token->kind != TokenKind::End && (token->text != "," || depth > 0))
            continue;
        if (token == first)
            throw ExpressionError(text, token->begin, token->end - token->begin, "A value is missing here.");
        const std::string value(spannedText(text, {first, token}));
        values.push_back(token - first == 1 ? value : '(' + value + ')');
        first = token + 1;
    }
    return values;
}

} // namespace

std::vector<std::string> expandFamily(std::string_view whole)
{
    const LearnClause learned(whole);
    const std::string_view text = learned.body;
    const std::string clause(whole.substr(text.size()));
    const std::vector<Token> tokens = tokenise(text);
    const auto keyword = std::ranges::find(tokens, "for", &Token::text);
    const std::span body(tokens.begin(), keyword == tokens.end() ? keyword - 1 : keyword);
    if (keyword == tokens.end())
        return {Expression::parse(std::string(spannedText(text, body)) + clause).text()};

    if (body.empty() || keyword[1].kind != TokenKind::Name || keyword[2].text != "in")
        throw ExpressionError(text, keyword->begin, 3, "A family is written like this: sin(k*x) for k in 1, 2, 4");
    const Token& name = keyword[1];
    if (name.text == "x")
        throw ExpressionError(text, name.begin, 1, "The parameter needs a name other than x, such as k.");
    if (std::ranges::count(body, name.text, &Token::text) == 0)
        throw ExpressionError(text, name.begin, name.text.size(), fmt::format("The expression has no {}.", name.text));

    // First as it was typed, so that a fault is shown in its place.
    Graph graph;
    NameScope scope{{"x", graph.variable()}, {name.text, graph.variable()}};
    for (const LearnedConstant& constant : learned.constants)
        scope.emplace(constant.name, graph.variable());
    std::ignore = parseInto(graph, text.substr(0, body.back().end), scope);

    std::vector<std::string> members;
    for (const std::string& value : parameterValues(text, {keyword + 3, tokens.end()}))
        members.push_back(
            Expression::parse(withNamesReplaced(spannedText(text, body), {{{std::string(name.text), value}}}) + clause)
                .text());
    return members;
}

} // namespace lehr
