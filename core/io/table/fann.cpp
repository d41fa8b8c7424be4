#include "core/io/table/fann.h"

#include "core/data/text.h"
#include "core/io/table/records.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace lehr {
namespace {

std::optional<FannCounts> recogniseFann(std::string_view text)
{
    RecordCursor cursor(text, ' ');
    std::array<std::size_t, 3> counts{};
    if (!cursor.next() || cursor.fields().size() != counts.size())
        return std::nullopt;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const std::string field(cursor.fields()[index]);
        const char* end = field.data() + field.size();
        if (std::from_chars(field.data(), end, counts[index]).ptr != end || counts[index] == 0)
            return std::nullopt;
    }
    std::size_t lines = 0;
    // With three inputs and three outputs, only the number of lines tells it from a table of three columns.
    const bool couldBeTable = counts[1] == 3 && counts[2] == 3;
    while ((couldBeTable || lines < 4) && cursor.next()) {
        if (!cursor.fields().empty() && cursor.fields().size() != counts[1 + lines++ % 2])
            return std::nullopt;
    }
    if (lines < 2 || (couldBeTable && lines != 2 * counts[0]))
        return std::nullopt;
    return FannCounts{counts[0], counts[1], counts[2]};
}

} // namespace

std::optional<FannCounts> joinFannLines(std::string& text, const std::string& name)
{
    const std::optional<FannCounts> counts = recogniseFann(text);
    if (!counts)
        return std::nullopt;
    std::string joined;
    joined.reserve(text.size());
    RecordCursor cursor(text, ' ');
    cursor.next();
    for (std::size_t lines = 0; cursor.next();) {
        if (cursor.fields().empty())
            continue;
        const bool isInputs = lines++ % 2 == 0;
        const std::size_t expected = isInputs ? counts->inputs : counts->outputs;
        if (cursor.fields().size() != expected && !cursor.lacksLineEnd()) {
            throw InputError(fmt::format("Line {} of {} has {}, where this FANN file should have {}.",
                                         cursor.position().line, name, counted(cursor.fields().size(), "value"),
                                         counted(expected, isInputs ? "input" : "output")));
        }
        joined.append(lines > 1 && isInputs ? "\n" : " ").append(cursor.raw());
    }
    text = std::move(joined);
    return counts;
}

} // namespace lehr
