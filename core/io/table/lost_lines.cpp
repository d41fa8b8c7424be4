#include "core/io/table/lost_lines.h"

#include "core/io/columns/near_numbers.h"
#include "core/io/columns/quantities.h"
#include "core/io/table/units.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <map>
#include <set>

namespace lehr {
namespace {

using Line = SkippedLines::Line;

std::string quoteLine(const Line& line)
{
    return fmt::format("line {}, {}", line.number, inQuotes(line.text));
}

bool isMostlyNumbers(std::string_view text)
{
    const auto letters = std::ranges::count_if(text, [](unsigned char c) { return c >= 'A'; });
    return startsLikeNumber(text) && std::ranges::count_if(text, isDigit) > 2 * letters;
}

std::optional<std::string> doubtDamagedRows(const SkippedLines& skipped, const Layout& layout, std::size_t rows)
{
    const auto isDamagedRow = [](const Line& line) {
        const bool hasWrongWidth = line.kind == LineKind::TooLong || line.kind == LineKind::TooShort;
        return hasWrongWidth || (line.kind == LineKind::Text && isMostlyNumbers(line.text))
               || (line.kind == LineKind::Unusable && std::ranges::any_of(line.text, isDigit));
    };
    const std::size_t lost = std::ranges::count_if(skipped.lines(), isDamagedRow);
    // A row that keeps its line and gets no prediction misleads no one.
    if (lost <= 2 || (layout.keepsEveryRow ? 2 * lost <= rows : areStrays(lost, rows)))
        return std::nullopt;
    const Line& first = *std::ranges::find_if(skipped.lines(), isDamagedRow);
    return fmt::format("{} do not have the table's {}, such as {}. {}", counted(lost, "line"),
                       counted(layout.shape.filledWidth, "field"), quoteLine(first),
                       hasNumbersRunTogether(first.text)
                           ? "Its numbers run together: save the table with a separator between its columns."
                           : "Correct them, or set --separator or --header-line.");
}

std::optional<std::string> doubtRowsOutside(const SkippedLines& skipped, LineKind side, std::size_t rows)
{
    const auto isRow = [&](const Line& line) {
        return line.kind == side && (side == LineKind::Below || isMostlyNumbers(line.text));
    };
    // Instruments write a few numbers above a table, and people a short summary below it.
    const std::size_t count = std::ranges::count_if(skipped.lines(), isRow);
    if (count <= 5 || (side == LineKind::Below ? 4 : 10) * count <= rows)
        return std::nullopt;
    return fmt::format("{} {} the table seem to be rows of another, from {}. Save each table in a file of its own, or "
                       "choose one with --header-line.",
                       counted(count, "line"), side == LineKind::Below ? "below" : "above",
                       quoteLine(*std::ranges::find_if(skipped.lines(), isRow)));
}

std::optional<std::string> doubtOtherNames(const SkippedLines& skipped, const Layout& layout, const RawRows& rows)
{
    for (const Line& line : skipped.lines()) {
        const auto rowsBelow = rows.lines.end() - std::ranges::upper_bound(rows.lines, line.number);
        if ((line.kind != LineKind::Text && line.kind != LineKind::Unusable) || rowsBelow < 3
            || line.number < rows.lines.front() || layout.headerLine == 0 || layout.shape.separator == ' ')
            continue;
        RecordCursor record(line.text, layout.shape.separator);
        record.next();
        const auto isName = [](std::string_view field) {
            return !field.empty() && !isUnit(field) && !parseCell(field).isValue();
        };
        std::set<std::string_view> names;
        std::ranges::copy_if(record.fields(), std::inserter(names, names.end()), isName);
        if (names.size() > 1 && names.size() >= layout.shape.filledWidth) {
            return fmt::format(
                "The rows below {}, would lie under the names of line {}, though it names other columns. "
                "Give it the same names, or remove it.",
                quoteLine(line), layout.headerLine);
        }
    }
    return std::nullopt;
}

/// Two stray quotes, such as ditto marks, make one cell of all that lies between them. That cell has a row's worth of
/// separators for each line end, and numbers between them.
std::optional<std::string> doubtSwallowedRows(const Layout& layout, const RawRows& rows)
{
    const char separator = layout.shape.separator;
    if (rows.lines.back() - rows.lines.front() + 1 == rows.lines.size() || separator == ' ')
        return std::nullopt;
    const QRegularExpression number(
        QString(R"((^|[%1\n])[-+.\d]+([%1\r\n]|$))").arg(QRegularExpression::escape(QString(separator))));
    for (const ColumnCells& cells : rows.columns) {
        for (const auto& [text, word] : cells.words) {
            const std::size_t lineEnds = std::ranges::count(text, '\n');
            const std::size_t separators = lineEnds == 0 ? 0 : std::ranges::count(text, separator);
            const std::size_t perRow = layout.shape.width - 1;
            // A line end at the edge of the cell has been trimmed away.
            const bool holdsRows = separators == lineEnds * perRow || separators == (lineEnds + 1) * perRow;
            if (separators == 0 || !holdsRows || !QString::fromStdString(text).contains(number))
                continue;
            const std::size_t line = rows.lines[cells.wordUses()[word].firstRow];
            return fmt::format("A quote on line {} is not closed on that line, so the rows below it became one cell. "
                               "Remove the stray quote.",
                               line);
        }
    }
    return std::nullopt;
}

/// Logs that were joined, and whose units differ.
std::optional<std::string> doubtOtherUnits(const SkippedLines& skipped, const Layout& layout)
{
    const auto first = std::ranges::find(skipped.lines(), LineKind::Units, &Line::kind);
    const std::vector<std::string> units = skipped.units(layout);
    for (auto line = first; line != skipped.lines().end(); ++line) {
        RecordCursor record(line->text, layout.shape.separator);
        record.next();
        const auto isOtherUnit = [&](const std::string_view& field) {
            return !bareUnit(field).empty() && bareUnit(field) != bareUnit(units[&field - record.fields().data()]);
        };
        if (record.fields().size() == units.size() && std::ranges::any_of(record.fields(), isOtherUnit)
            && (line->kind == LineKind::Text || line->kind == LineKind::Unusable)) {
            return fmt::format("The units change at {}, from those of {}. Write all rows in the same units.",
                               quoteLine(*line), quoteLine(*first));
        }
    }
    return std::nullopt;
}

/// Lines such as "R=20" and "R=50" that part the rows of a stepped sweep.
std::optional<std::string> doubtBlocks(const SkippedLines& skipped, const RawRows& rows)
{
    static const QRegularExpression setting(R"((\pL[\w ]{0,30}?) *(?:= *([^\s,;()]+)|[:,;\t] *([-+.\d][^\s,;()]*)))");
    struct Block {
        std::string value;
        std::string text;
        std::size_t line;
    };
    std::map<std::string, std::map<std::ptrdiff_t, Block>> blocksByKey; // Each by its first row.
    for (const Line& line : skipped.lines()) {
        const std::ptrdiff_t firstRow = std::ranges::upper_bound(rows.lines, line.number) - rows.lines.begin();
        if (line.kind == LineKind::Summary || line.kind == LineKind::Header || firstRow == std::ssize(rows.lines))
            continue;
        for (const QRegularExpressionMatch& match : setting.globalMatch(QString::fromUtf8(line.text.substr(0, 200)))) {
            const std::vector<std::string> words = nameWords(match.captured(1).toStdString());
            const std::string value = match.captured(match.lastCapturedIndex()).toStdString();
            const auto isBookkeeping = [](const std::string& word) {
                return isAmong(word, {"run",   "step",    "block", "page",   "part",  "session", "file",
                                      "rows",  "points",  "count", "id",     "index", "date",    "time",
                                      "start", "started", "boot",  "uptime", "error", "code"});
            };
            const bool isNumber = splitQuantity(value, std::nullopt) && !parseTime(value).isValue();
            if (!words.empty() && !isBookkeeping(words.back()) && (isNumber || match.hasCaptured(2)))
                blocksByKey[words.back()][firstRow] = {value, match.captured().toStdString(), line.number};
        }
    }
    for (const auto& [key, blocks] : blocksByKey) {
        const Block& first = blocks.begin()->second;
        const auto other =
            std::ranges::find_if(blocks, [&](const auto& entry) { return entry.second.value != first.value; });
        if (blocks.begin()->first == 0 && other != blocks.end()) {
            return fmt::format(
                "The table has {} blocks, told apart only by lines such as {} (line {}) and {} (line {}). "
                "Put that value in a column of its own.",
                blocks.size(), inQuotes(first.text), first.line, inQuotes(other->second.text), other->second.line);
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Doubt> doubtSkippedLines(const SkippedLines& skipped, const Layout& layout, const RawRows& rows,
                                     const ReadingOptions& options)
{
    std::vector<Doubt> doubts;
    const auto add = [&](std::optional<std::string> text) {
        if (text)
            doubts.push_back({std::move(*text)});
    };
    add(doubtDamagedRows(skipped, layout, rows.lines.size()));
    add(doubtOtherNames(skipped, layout, rows));
    add(doubtOtherUnits(skipped, layout));
    add(doubtSwallowedRows(layout, rows));
    if (!options.headerLine) {
        add(doubtRowsOutside(skipped, LineKind::Above, rows.lines.size()));
        add(doubtRowsOutside(skipped, LineKind::Below, rows.lines.size()));
    }
    if (layout.features.empty())
        add(doubtBlocks(skipped, rows));
    return doubts;
}

} // namespace lehr
