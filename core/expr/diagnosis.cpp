#include "core/expr/diagnosis.h"

#include "core/expr/functions.h"
#include "core/expr/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

std::string sampleCall(std::string_view name, int argumentCount)
{
    return fmt::format("{}(x{}{})", name, argumentCount > 1 ? ", a" : "", argumentCount > 2 ? ", b" : "");
}

/// What an unknown name was meant to be, or nothing.
std::string guessName(std::string_view name, const NameScope& scope)
{
    std::vector<std::string_view> known = functionNames();
    known.insert(known.end(), {"pi", "e"});
    for (const auto& [variable, node] : scope) {
        known.push_back(variable);
        if (name.ends_with(variable) && findFunction(name.substr(0, name.size() - variable.size())))
            return fmt::format("{}({})", name.substr(0, name.size() - variable.size()), variable);
        if (name.starts_with(variable) && findFunction(name.substr(variable.size())))
            return fmt::format("{}*{}", variable, name.substr(variable.size()));
    }
    std::string guess(closestSpelling(name, known).value_or(""));
    std::ranges::replace(guess, ' ', '_');
    return guess;
}

} // namespace

std::string explainMissingValue(const Token& found)
{
    if (found.kind == TokenKind::End)
        return "A value is missing at the end, such as x or tanh(x).";
    if (found.text == "|")
        return "'|' has no meaning here. Did you mean abs(x)?";
    return fmt::format("A value is missing before '{}'.", found.text);
}

std::string explainUnexpected(const Token& previous, const Token& found, std::string_view expected)
{
    if (found.kind == TokenKind::End)
        return fmt::format("{} is missing at the end.", expected);
    if (found.kind != TokenKind::Symbol || found.text == "(")
        return fmt::format("An operator is missing. Did you mean {}*{}?", previous.text, found.text);
    if (found.text == "," && previous.kind == TokenKind::Number)
        return "A comma only separates a function's arguments. Write a decimal with a point, as in 0.5.";
    if (found.text == ")" && expected != "':'")
        return "This ')' has no '(' before it.";
    return fmt::format("Expected {} in place of '{}'.", expected, found.text);
}

std::string explainName(const Token& name, const Token& following, const NameScope& scope)
{
    if (following.kind == TokenKind::Name) {
        const std::string joined = fmt::format("{}{}", name.text, following.text);
        if (findFunction(joined))
            return fmt::format("A name cannot have a space in it. Did you mean {}?", joined);
    }
    if (const auto function = findFunction(name.text)) {
        return fmt::format("{} needs brackets. Did you mean {}?", name.text,
                           sampleCall(name.text, function->argumentCount));
    }
    if (const std::string guess = guessName(name.text, scope); !guess.empty())
        return fmt::format("'{}' is unknown. Did you mean {}?", name.text, guess);
    if (following.text == "(")
        return fmt::format("There is no function called '{}'.", name.text);
    std::string usable;
    for (const auto& [variable, node] : scope)
        usable += fmt::format("{}, ", variable);
    return fmt::format("'{}' is unknown. Use {}pi, e, a number or a function.", name.text, usable);
}

std::string explainArgumentCount(const Token& name, int expected, std::size_t given)
{
    return fmt::format("{} takes {} argument{}, not {}, as in {}.", name.text, expected, expected == 1 ? "" : "s",
                       given, sampleCall(name.text, expected));
}

} // namespace lehr
