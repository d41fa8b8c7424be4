#include "core/expr/learn_clause.h"

#include "core/expr/expression.h"
#include "core/expr/functions.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

/// From "a=0.1", which lies in `text` from `begin` to `end`.
LearnedConstant parseLearnedConstant(std::string_view text, std::size_t begin, std::size_t end)
{
    const auto fault = [&](const std::string& reason) { return ExpressionError(text, begin, end - begin, reason); };
    const std::string_view part = text.substr(begin, end - begin);
    const std::size_t equals = part.find('=');
    Graph graph;
    std::vector<Token> name;
    std::optional<double> start;
    try {
        name = tokenise(part.substr(0, equals));
        start = equals == std::string_view::npos ? start
                                                 : graph.constantValue(parseInto(graph, part.substr(equals + 1), {}));
    } catch (const ExpressionError&) {
        start.reset(); // Its position is within the part.
    }
    if (!start || name.size() != 2 || name[0].kind != TokenKind::Name)
        throw fault("After learn, give each constant a name and a starting value, as in: learn a=0.1, b=1");
    const std::string_view word = name[0].text;
    if (word == "x" || word == "e" || word == "pi" || findFunction(word))
        throw fault(fmt::format("The name {} is taken. Call the constant something else, such as a.", word));
    return {std::string(word), *start};
}

} // namespace

LearnClause::LearnClause(std::string_view text)
    : body(text)
{
    constexpr std::string_view keyword = " learn";
    const std::size_t clause = text.find(keyword);
    const std::size_t first = clause + keyword.size();
    if (clause == std::string_view::npos || (first < text.size() && text[first] != ' '))
        return;
    body = text.substr(0, clause);
    const std::vector<Token> tokens = tokenise(body);
    for (std::size_t begin = first, end = 0; begin <= text.size(); begin = end + 1) {
        end = std::min(text.find(',', begin), text.size());
        const LearnedConstant constant = parseLearnedConstant(text, begin, end);
        const std::string fault = std::ranges::count(constants, constant.name, &LearnedConstant::name) > 0
                                      ? constant.name + " is given twice."
                                  : std::ranges::count(tokens, constant.name, &Token::text) == 0
                                      ? fmt::format("The expression has no {}.", constant.name)
                                  : constants.size() == maximumLearnedConstants
                                      ? fmt::format("At most {} constants can be learned.", maximumLearnedConstants)
                                      : "";
        if (!fault.empty())
            throw ExpressionError(text, begin, end - begin, fault);
        constants.push_back(constant);
    }
}

std::string withNamesReplaced(std::string_view body, std::span<const std::pair<std::string, std::string>> replacements)
{
    std::string text;
    std::size_t copied = 0;
    for (const Token& token : tokenise(body)) {
        const auto found = std::ranges::find(replacements, token.text, &std::pair<std::string, std::string>::first);
        text += body.substr(copied, (found == replacements.end() ? token.end : token.begin) - copied);
        text += found == replacements.end() ? "" : found->second;
        copied = token.end;
    }
    return text;
}

} // namespace lehr
