#include "core/data/column_formula.h"

#include "core/data/text.h"
#include "core/expr/expression.h"
#include "core/expr/functions.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace lehr {

ColumnFormula::ColumnFormula(std::string_view text, std::span<const std::string> names,
                             const std::map<std::string_view, double>& constants)
{
    for (const std::string& name : names) {
        // Written without backticks, "flow-rate" would be read as a difference.
        const std::size_t place = text.find(name);
        const bool startsWord =
            place == 0
            || (place != std::string_view::npos
                && std::string_view(" (+-*/^,<>=?:&|!").find(text[place - 1]) != std::string_view::npos);
        if (startsWord && nameInFormula(name) != name && name.find_first_not_of("0123456789.") != std::string::npos
            && !isAmong(name, {"and", "or", "not"})
            && std::ranges::count_if(text.substr(0, place), [](char c) { return c == '`' || c == '"' || c == '\''; })
                       % 2
                   == 0)
            throw ExpressionError(text, place, name.size(),
                                  "Put this name between backticks: " + nameInFormula(name) + '.');
    }
    const std::vector<Token> tokens = tokenise(text);
    Graph graph;
    NameScope scope;
    for (const auto& [name, value] : constants)
        scope.emplace(name, graph.constant(value));
    for (int column = 0; column < std::ssize(names); ++column) {
        // A column that is named like a function must not hide it.
        const auto isCall = [&](const Token& token, const Token& next) {
            return token.text == names[column] && next.text == "(" && findFunction(token.text);
        };
        if (std::ranges::adjacent_find(tokens, isCall) != tokens.end())
            continue;
        const bool isUsed = std::ranges::any_of(
            tokens, [&](const Token& token) { return token.kind == TokenKind::Name && token.text == names[column]; });
        scope.emplace(names[column], graph.variable(isUsed ? static_cast<int>(columns.size()) : 0));
        if (isUsed)
            columns.push_back(column);
    }
    tape = graph.tape(parseInto(graph, text, scope));
}

std::string nameInFormula(const std::string& name)
{
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    };
    return std::ranges::all_of(name, isPlain) && name.find_first_of("0123456789") != 0
                   && !isAmong(name, {"and", "or", "not"})
               ? name
               : '`' + name + '`';
}

} // namespace lehr
