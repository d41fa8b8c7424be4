#include "core/data/text.h"
#include "core/io/formats/text_formats.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace lehr {
namespace {

struct FannCounts {
    std::size_t rows = 0;
    std::size_t inputs = 0;
    std::size_t outputs = 0;
};

/// Takes the next run of characters between blanks or line ends from the front of a text; empty at its end.
std::string_view takeToken(std::string_view& text)
{
    text = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    const std::string_view token = text.substr(0, text.find_first_of(" \t\r\n"));
    text.remove_prefix(token.size());
    return token;
}

std::optional<FannCounts> takeFannCounts(std::string_view& text)
{
    std::array<std::uint32_t, 3> counts{};
    for (std::uint32_t& count : counts) {
        const std::string_view token = takeToken(text);
        if (std::from_chars(token.data(), token.data() + token.size(), count).ptr != token.data() + token.size()
            || count == 0)
            return std::nullopt;
    }
    return FannCounts{counts[0], counts[1], counts[2]};
}

/// A line of inputs, then a line of outputs, as FANN itself writes them.
bool alternatesLines(std::string_view text, const FannCounts& counts)
{
    RecordCursor cursor(text, ' ');
    if (!cursor.next() || cursor.fields().size() != 3)
        return false;
    std::size_t lines = 0;
    // With three inputs and three outputs, only the number of lines tells it from a table of three columns.
    const bool couldBeTable = counts.inputs == 3 && counts.outputs == 3;
    while ((couldBeTable || lines < 4) && cursor.next()) {
        if (!cursor.fields().empty() && cursor.fields().size() != (lines++ % 2 == 0 ? counts.inputs : counts.outputs))
            return false;
    }
    return lines >= 2 && (!couldBeTable || lines == 2 * counts.rows);
}

std::string joinLinePairs(TableText& source, const FannCounts& counts, const std::string& name)
{
    std::string joined;
    RecordCursor cursor(source.text, ' ');
    cursor.next();
    std::size_t lines = 0;
    while (cursor.next()) {
        if (cursor.fields().empty())
            continue;
        const bool isInputs = lines++ % 2 == 0;
        const std::size_t expected = isInputs ? counts.inputs : counts.outputs;
        if (cursor.fields().size() != expected && !cursor.lacksLineEnd()) {
            throw InputError(fmt::format("Line {} of {} has {}, where this FANN file should have {}.",
                                         cursor.position().line, name, counted(cursor.fields().size(), "value"),
                                         counted(expected, isInputs ? "input" : "output")));
        }
        joined.append(lines > 1 && isInputs ? "\n" : " ").append(cursor.raw());
    }
    if (lines / 2 != counts.rows)
        source.warnings.push_back(
            fmt::format("The first line promises {}, but there are {}.", counted(counts.rows, "row"), lines / 2));
    return joined;
}

/// FANN reads the numbers however the lines are broken. Then only their count shows the format.
std::optional<std::string> regroupNumbers(std::string_view numbers, const FannCounts& counts)
{
    const std::size_t width = counts.inputs + counts.outputs;
    if (width > maximumColumns || counts.rows * width > numbers.size())
        return std::nullopt;
    std::string rows;
    for (std::size_t index = 0; index < counts.rows * width; ++index) {
        const std::string_view token = takeToken(numbers);
        if (!labelNumber(token))
            return std::nullopt;
        rows.append(token) += (index + 1) % width == 0 ? '\n' : ' ';
    }
    return takeToken(numbers).empty() ? std::optional(rows) : std::nullopt;
}

/// Whether every line has as many numbers as the first, and they are not FANN's rows.
bool isEvenTable(std::string_view text, const FannCounts& counts)
{
    RecordCursor cursor(text, ' ');
    cursor.next();
    const std::size_t width = cursor.fields().size();
    int lines = 1;
    for (; lines < 4 && cursor.next() && !cursor.fields().empty(); ++lines) {
        if (cursor.fields().size() != width)
            return false;
    }
    return lines > 1 && (width != 3 || counts.inputs + counts.outputs != 3);
}

} // namespace

bool readAsFann(TableText& source, const std::string& name, bool mayRegroup)
{
    std::string_view numbers = source.text;
    const std::optional<FannCounts> counts = takeFannCounts(numbers);
    if (!counts)
        return false;
    std::optional<std::string> rows;
    if (alternatesLines(source.text, *counts)) {
        rows = joinLinePairs(source, *counts, name);
    } else if (mayRegroup && !isEvenTable(source.text, *counts)) {
        rows = regroupNumbers(numbers, *counts);
        if (!rows)
            return false;
        source.warnings.emplace_back("The first three numbers count the rows, inputs and outputs that follow, so this "
                                     "was read as a FANN file. If they are a row, set --separator space.");
    } else {
        return false;
    }
    source.text = std::move(*rows);
    source.separator = ' ';
    source.headerLine = 0;
    source.declaredTargets = static_cast<int>(counts->outputs);
    return true;
}

} // namespace lehr
