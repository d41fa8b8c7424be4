#include "core/data/row_condition.h"

#include "core/data/column_formula.h"
#include "core/data/text.h"
#include "core/expr/expression.h"
#include "core/expr/lexer.h"
#include "core/expr/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

namespace lehr {
namespace {

/// "2024-03-01", "2024-03-01 10:30" or "2024-03-01 10:30:15" as seconds since 1970, and "10:30" as seconds of the day.
std::optional<double> secondsInText(std::string_view text)
{
    const bool hasDate = text.size() > 4 && text[4] == '-';
    std::array<int, 6> parts{1970, 1, 1, 0, 0, 0};
    std::size_t count = hasDate ? 0 : 3;
    for (; count < parts.size() && !text.empty(); ++count) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), parts[count]);
        text.remove_prefix(end - text.data());
        if (error != std::errc() || (!text.empty() && std::string_view("- T:").find(text[0]) == std::string_view::npos))
            return std::nullopt;
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    const auto date = std::chrono::year(parts[0]) / parts[1] / parts[2];
    if (!text.empty() || !date.ok() || count < (hasDate ? 3 : 5))
        return std::nullopt;
    const auto days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
    return days * secondsPerDay + 3600.0 * parts[3] + 60.0 * parts[4] + parts[5];
}

/// The formula knows only numbers. So each text in quotes gets one, and so does each label that equals it.
class RowCondition {
public:
    RowCondition(std::span<const Column* const> columns, std::string_view text, UnknownText unknown)
        : m_columns(columns)
        , m_text(text)
        , m_unknown(unknown)
        , m_tokens(tokenise(text))
    {
        for (const Column* column : columns)
            m_names.push_back(column->name);
        for (std::string& name : m_names)
            name = spellingOf(name);
        for (std::size_t index = 0; index + 1 < m_tokens.size(); ++index) {
            if (isText(index))
                readText(index);
            else if (const Column* column = columnAt(index); column && column->hasLabels())
                readLabels(index, *column);
        }
    }

    [[nodiscard]] std::vector<bool> evaluate() const
    {
        const ColumnFormula formula(m_text, m_names, m_constants);
        std::vector<std::vector<double>> labelCodes;
        for (const int place : formula.columns) {
            std::vector<double>& codes = labelCodes.emplace_back();
            for (const std::string& label :
                 m_columns[place]->hasLabels() ? m_columns[place]->labels : std::vector<std::string>())
                codes.push_back(codeOf(label));
        }
        std::vector<bool> holds(m_columns.front()->values.size());
        std::vector<double> values(formula.columns.size());
        for (std::size_t row = 0; row < holds.size(); ++row) {
            for (std::size_t index = 0; index < values.size(); ++index) {
                const double value = m_columns[formula.columns[index]]->values[row];
                values[index] = labelCodes[index].empty() ? value
                                : std::isnan(value)       ? codeOf("")
                                                          : labelCodes[index][static_cast<std::size_t>(value)];
            }
            holds[row] = std::abs(evaluateTape(formula.tape, formula.tape.value, values)) > 0;
        }
        return holds;
    }

private:
    /// A column's name as the condition writes it, since a later file may have its header in another case.
    [[nodiscard]] std::string spellingOf(const std::string& name) const
    {
        if (std::ranges::find(m_tokens, name, &Token::text) != m_tokens.end())
            return name;
        for (std::size_t index = 0; index + 1 < m_tokens.size(); ++index) {
            const std::string_view word = m_tokens[index].text;
            if (m_tokens[index].kind == TokenKind::Name && m_tokens[index + 1].text != "("
                && !isAmong(word, {"e", "pi"}) && matchKey(word) == matchKey(name) && !columnAt(index))
                return std::string(word);
        }
        return name;
    }

    [[nodiscard]] bool isText(std::size_t index) const
    {
        return m_tokens[index].kind == TokenKind::Name
               && (m_text[m_tokens[index].begin] == '"' || m_text[m_tokens[index].begin] == '\'');
    }

    [[nodiscard]] const Column* columnAt(std::size_t index) const
    {
        const auto name = std::ranges::find(m_names, m_tokens[index].text);
        const bool isColumn =
            m_tokens[index].kind == TokenKind::Name && name != m_names.end() && m_tokens[index + 1].text != "(";
        return isColumn ? m_columns[name - m_names.begin()] : nullptr;
    }

    /// The token on the other side of a comparison, or else the last one.
    [[nodiscard]] std::size_t partnerOf(std::size_t index, std::initializer_list<std::string_view> comparisons) const
    {
        if (index >= 2 && isAmong(m_tokens[index - 1].text, comparisons))
            return index - 2;
        return isAmong(m_tokens[index + 1].text, comparisons) ? index + 2 : m_tokens.size() - 1;
    }

    void readLabels(std::size_t index, const Column& column)
    {
        const std::size_t partner = partnerOf(index, {"==", "!="});
        if (const Column* other = columnAt(partner); other && other->hasLabels()) {
            for (const std::string& label : column.labels)
                addCode(label);
        } else if (!isText(partner))
            fail(index, fmt::format(
                            "This column holds text. Compare it by == or != with text in quotes, as in {} == {}.",
                            nameInFormula(column.name), inQuotes(column.labels.empty() ? "A" : column.labels.front())));
    }

    void readText(std::size_t index)
    {
        const std::string_view quoted = m_tokens[index].text;
        const std::string_view text = quoted.substr(1, quoted.size() - 2);
        m_constants[quoted] = addCode(text);

        const std::size_t partner = partnerOf(index, {"==", "!=", "<", "<=", ">", ">="});
        if (m_tokens[partner].kind != TokenKind::Name || isText(partner))
            fail(index, "Quotes are for text that a column is compared with. A column's name goes between backticks.");
        const Column* column = columnAt(partner);
        if (!column)
            return; // The formula says that the name is unknown.
        if (column->type == ColumnType::Time && !secondsInText(text))
            fail(index, R"(Write a time as "2024-03-01", "2024-03-01 10:30" or "10:30".)");
        if (column->type == ColumnType::Number && !labelNumber(text))
            fail(index, fmt::format("The column {} holds numbers, not text.", inQuotes(column->name)));
        const auto isMeant = [key = matchKey(text)](const std::string& label) { return matchKey(label) == key; };
        if (column->hasLabels() && m_unknown == UnknownText::Refuse && !text.empty()
            && std::ranges::none_of(column->labels, isMeant)) {
            const auto guess =
                closestSpelling(text, std::vector<std::string_view>(column->labels.begin(), column->labels.end()));
            fail(index, fmt::format("No row has this in {}. {}", inQuotes(column->name),
                                    guess ? fmt::format("Did you mean {}?", inQuotes(*guess))
                                          : fmt::format("It holds {}.", quotedList(column->labels))));
        }
    }

    double addCode(std::string_view text)
    {
        const std::optional<double> number = labelNumber(text) ? labelNumber(text) : secondsInText(text);
        const double unused = -1e30 * static_cast<double>(m_codes.size() + 1);
        return m_codes.try_emplace(matchKey(text), number.value_or(unused)).first->second;
    }

    [[nodiscard]] double codeOf(std::string_view label) const
    {
        const auto found = m_codes.find(matchKey(label));
        return found == m_codes.end() ? 1e30 : found->second;
    }

    [[noreturn]] void fail(std::size_t index, const std::string& reason) const
    {
        throw ExpressionError(m_text, m_tokens[index].begin, m_tokens[index].end - m_tokens[index].begin, reason);
    }

    std::span<const Column* const> m_columns;
    std::string_view m_text;
    UnknownText m_unknown;
    std::vector<Token> m_tokens;
    std::vector<std::string> m_names;
    std::map<std::string_view, double> m_constants; // By the text in its quotes.
    std::map<std::string, double> m_codes;          // By its matchKey().
};

} // namespace

std::vector<bool> rowsWhere(std::span<const Column* const> columns, std::string_view condition, UnknownText unknown)
{
    if (!trimmed(condition).empty())
        return RowCondition(columns, condition, unknown).evaluate();
    std::vector<bool> all(columns.empty() ? 0 : columns.front()->values.size(), true);
    return all;
}

std::vector<bool> rowsWhere(const Table& table, std::string_view condition, UnknownText unknown)
{
    std::vector<const Column*> columns(table.columns.size());
    std::ranges::transform(table.columns, columns.begin(), [](const Column& column) { return &column; });
    try {
        return rowsWhere(columns, condition, unknown);
    } catch (const ExpressionError& error) {
        throw InputError(fmt::format("The condition for the rows of {} has a fault. {}", table.name, error.what()));
    }
}

} // namespace lehr
