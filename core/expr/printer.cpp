#include "core/expr/printer.h"

#include "core/expr/dialects.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace lehr {
namespace {

constexpr std::size_t longestPrintedPart = 80;

struct PrintedPart {
    Code number;
    std::string condition;
};

Code fillPhrase(const Phrase& phrase, std::span<const PrintedPart* const> operands, std::string_view prefix)
{
    Code code{.binding = phrase.binding};
    for (std::size_t at = 0; at < phrase.pattern.size(); ++at) {
        if (phrase.pattern[at] != '{') {
            code.text += phrase.pattern[at] == '@' ? prefix : phrase.pattern.substr(at, 1);
            continue;
        }
        const PrintedPart& operand = *operands[phrase.pattern[at + 1] - 'a'];
        const char mark = phrase.pattern[at + 2];
        code.text += mark == '?' ? operand.condition
                                 : operand.number.within(static_cast<Binding>(std::string_view("}+*!").find(mark)));
        at = phrase.pattern.find('}', at);
    }
    return code;
}

/// How often each instruction's result appears in the code of the others.
std::vector<int> countMentions(const Tape& tape, const Dialect& dialect)
{
    std::vector<int> mentions(tape.instructions.size());
    for (const Instruction& instruction : tape.instructions) {
        if (operandCount(instruction.op) == 0)
            continue;
        const std::string_view pattern = dialect.phrases.at(instruction.op).pattern;
        for (auto at = pattern.find('{'); at != std::string_view::npos; at = pattern.find('{', at + 1))
            ++mentions[instruction.operands[pattern[at + 1] - 'a']];
    }
    return mentions;
}

} // namespace

TapePrinter::TapePrinter(Language language, std::string prefix)
    : m_language(language)
    , m_prefix(std::move(prefix))
{
}

PrintedTape TapePrinter::print(const Tape& tape, const Code& variable)
{
    return printTape(tape, {&variable, 1}, true);
}

Code TapePrinter::printInline(const Tape& tape, const Code& variable)
{
    return printInlineOf(tape, {&variable, 1});
}

Code TapePrinter::printInlineOf(const Tape& tape, std::span<const Code> variables)
{
    return printTape(tape, variables, false).value;
}

PrintedTape TapePrinter::printTape(const Tape& tape, std::span<const Code> variables, bool hasSteps)
{
    const Dialect& dialect = dialectOf(m_language);
    const std::vector<int> mentions = countMentions(tape, dialect);
    const auto convert = [](const Phrase& phrase, const Code& code) {
        const PrintedPart operand{code};
        return fillPhrase(phrase, std::array{&operand}, {});
    };

    PrintedTape printed;
    std::vector<PrintedPart> parts(tape.instructions.size());
    for (int index = 0; index <= tape.value; ++index) {
        const auto& [op, operands, constant] = tape.instructions[index];
        auto& [code, condition] = parts[index];
        if (op == Op::Variable) {
            code = variables[static_cast<std::size_t>(constant)];
        } else if (op == Op::Constant) {
            code.text = number(constant);
            code.binding = code.text.starts_with('-') ? Binding::Sum : Binding::Atom;
        } else {
            m_used.insert(op);
            const std::array<const PrintedPart*, 3> given{&parts[operands[0]], &parts[operands[1]],
                                                          &parts[operands[2]]};
            code = fillPhrase(dialect.phrases.at(op), given, m_prefix);
            code.text.resize(std::min(code.text.size(), longestSpreadsheetFormula + 1));
            if (op == Op::Less || op == Op::LessEqual || op == Op::Equal) {
                condition = code.text;
                code = convert(dialect.conditionAsNumber, code);
            }
            if (hasSteps && index != tape.value && (mentions[index] > 1 || code.text.size() > longestPrintedPart)) {
                printed.steps.push_back({fmt::format("t{}", printed.steps.size() + 1), code.text});
                parts[index] = {{printed.steps.back().name}};
            }
        }
        if (condition.empty())
            condition = convert(dialect.numberAsCondition, code).text;
    }
    printed.value = parts[tape.value].number;
    return printed;
}

std::string TapePrinter::number(double value) const
{
    const bool hasSuffix = m_language == Language::C || m_language == Language::OpenCl;
    const bool isFloat = hasSuffix || m_language == Language::Glsl;
    std::string text = isFloat ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    if ((isFloat || m_language == Language::Python) && text.find_first_of(".e") == std::string::npos)
        text += ".0";
    return hasSuffix ? text + 'f' : text;
}

std::string TapePrinter::helpers() const
{
    std::string text;
    for (const Op op : m_used) {
        const std::string_view helper = dialectOf(m_language).phrases.at(op).helper;
        if (helper.empty())
            continue;
        text += m_language == Language::Python ? "    " : "";
        for (const char character : helper)
            text += character == '@' ? m_prefix : std::string(1, character);
        text += '\n';
    }
    return text;
}

} // namespace lehr
