#include "core/expr/lexer.h"

#include "core/expr/expression.h"
#include "core/expr/from_chars.h"
#include "core/expr/graph.h"
#include "core/expr/spelling.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace lehr {
namespace {

bool isDigitAt(std::string_view text, std::size_t i)
{
    return i < text.size() && text[i] >= '0' && text[i] <= '9';
}

bool isLetterAt(std::string_view text, std::size_t i)
{
    return i < text.size() && ((lowerCaseLetter(text[i]) >= 'a' && lowerCaseLetter(text[i]) <= 'z') || text[i] == '_');
}

Token readNumberToken(std::string_view text, std::size_t begin)
{
    double number = 0;
    const auto [stop, error] = fromChars(text.data() + begin, text.data() + text.size(), number);
    auto end = static_cast<std::size_t>(stop - text.data());
    if (error != std::errc() || !isFiniteAsFloat(number))
        throw ExpressionError(text, begin, end - begin, "This number is beyond the range of a float.");
    if (end < text.size() && lowerCaseLetter(text[end]) == 'f' && !isLetterAt(text, end + 1))
        ++end;
    return {TokenKind::Number, text.substr(begin, end - begin), begin, end, number};
}

Token readNameToken(std::string_view text, std::size_t begin)
{
    std::size_t first = begin;
    for (const std::string_view prefix : {"np.", "numpy.", "math.", "std::"}) {
        if (text.substr(begin).starts_with(prefix) && isLetterAt(text, begin + prefix.size()))
            first += prefix.size();
    }
    std::size_t end = first;
    while (isLetterAt(text, end) || isDigitAt(text, end))
        ++end;
    const std::string_view name = text.substr(first, end - first);
    return {name == "and" || name == "or" || name == "not" ? TokenKind::Symbol : TokenKind::Name, name, begin, end};
}

/// Backticks let a column's name hold spaces or any other character. Text in quotes is a name too, with its quotes,
/// which a condition on rows puts in its scope.
Token readQuotedName(std::string_view text, std::size_t begin)
{
    const bool isName = text[begin] == '`';
    const std::size_t end = text.find(text[begin], begin + 1);
    if (end == std::string_view::npos)
        throw ExpressionError(text, begin, 1,
                              isName ? "This name has no closing backtick." : "This text has no closing quote.");
    const std::string_view quoted = text.substr(begin, end + 1 - begin);
    return {TokenKind::Name, isName ? quoted.substr(1, quoted.size() - 2) : quoted, begin, end + 1};
}

[[noreturn]] void rejectCharacter(std::string_view text, std::size_t begin)
{
    static constexpr std::pair<std::string_view, std::string_view> replacements[] = {
        {"=", "=="}, {"[", "("}, {"]", ")"},  {"{", "("},  {"}", ")"},  {"−", "-"},  {"–", "-"}, {"×", "*"},
        {"·", "*"},  {"÷", "/"}, {"²", "^2"}, {"³", "^3"}, {"π", "pi"}, {"≤", "<="}, {"≥", ">="}};
    std::size_t end = begin + 1;
    while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) // The rest of it in UTF-8.
        ++end;
    const std::string_view character = text.substr(begin, end - begin);
    std::string reason = fmt::format("'{}' has no meaning here.", character);
    if (character == "=" && text.find('?') == std::string_view::npos && text.find('x', end) != std::string_view::npos) {
        reason += " Write only what follows it, or == for a comparison.";
    } else {
        for (const auto& [typed, meant] : replacements) {
            if (typed == character)
                reason += fmt::format(" Did you mean {}?", meant);
        }
    }
    throw ExpressionError(text, begin, end - begin, reason);
}

Token readSymbolToken(std::string_view text, std::size_t begin)
{
    for (const std::string_view symbol : {"**", "<=", ">=", "==", "!=", "&&", "||", "&", "|", "!", "+",
                                          "-",  "*",  "/",  "^",  "<",  ">",  "?",  ":", "(", ")", ","}) {
        if (text.substr(begin).starts_with(symbol))
            return {TokenKind::Symbol, symbol, begin, begin + symbol.size()};
    }
    rejectCharacter(text, begin);
}

} // namespace

std::vector<Token> tokenise(std::string_view text)
{
    std::vector<Token> tokens;
    std::size_t position = 0;
    while ((position = text.find_first_not_of(" \t\r\n", position)) != std::string_view::npos) {
        if (isDigitAt(text, position) || (text[position] == '.' && isDigitAt(text, position + 1)))
            tokens.push_back(readNumberToken(text, position));
        else if (isLetterAt(text, position))
            tokens.push_back(readNameToken(text, position));
        else if (std::string_view("`'\"").find(text[position]) != std::string_view::npos)
            tokens.push_back(readQuotedName(text, position));
        else
            tokens.push_back(readSymbolToken(text, position));
        position = tokens.back().end;
    }
    tokens.push_back({TokenKind::End, {}, text.size(), text.size()});
    return tokens;
}

} // namespace lehr
