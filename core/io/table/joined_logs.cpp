#include "core/io/table/joined_logs.h"

#include "core/data/text.h"
#include "core/io/table/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lehr {
namespace {

using LogNames = std::vector<std::string>;

/// A line's fields without a comment mark, if they could all be names; otherwise none.
LogNames namesOnLine(std::string_view line, char separator)
{
    RecordCursor record(line.substr(commentMarkLength(line)), separator);
    if (!record.next())
        return {};
    const auto fields = std::span(record.fields()).first(record.filledWidth());
    const bool hasValue =
        std::ranges::any_of(fields, [](std::string_view field) { return parseCell(field).isValue(); });
    const bool hasRepeat = std::set(fields.begin(), fields.end()).size() < fields.size();
    return hasValue || hasRepeat ? LogNames() : LogNames(fields.begin(), fields.end());
}

/// Whether the lines after a header are rows of it, as those after a title or among settings are not.
bool headsRows(std::string_view text, const SkippedLines::Line& line, std::size_t width, char separator)
{
    RecordCursor record(text, separator, {static_cast<std::size_t>(line.text.data() - text.data())});
    record.next();
    for (int tries = 0; tries < 3 && record.next(); ++tries) {
        const auto isValue = [](std::string_view field) { return parseCell(field).isValue(); };
        if (record.fields().size() >= width && record.filledWidth() <= width
            && (line.kind != LineKind::Above || std::ranges::any_of(record.fields(), isValue)))
            return true;
    }
    return false;
}

/// By line. Empty unless two of them differ.
std::map<std::size_t, LogNames> findHeaders(const TableText& source, const Layout& layout, const SkippedLines& skipped)
{
    LogNames own = layout.headerFields;
    while (!own.empty() && own.back().empty())
        own.pop_back();
    std::set<std::string> keys;
    std::ranges::transform(own, std::inserter(keys, keys.end()), matchKey);
    if (keys.size() < own.size()
        || !std::ranges::equal(own, std::span(layout.names).first(std::min(own.size(), layout.names.size()))))
        return {};

    const auto isOwn = [&](const std::string& name) { return !name.empty() && keys.contains(matchKey(name)); };
    std::map<std::size_t, LogNames> headers{{layout.headerLine, own}};
    bool isJoined = false;
    for (const SkippedLines::Line& line : skipped.lines()) {
        const LogNames names = namesOnLine(line.text, layout.shape.separator);
        const std::size_t shared = std::ranges::count_if(names, isOwn);
        if (shared < 2 || 2 * shared < names.size() || (line.kind == LineKind::Above && !isOwn(names.front()))
            || !headsRows(source.text, line, names.size(), layout.shape.separator))
            continue;
        isJoined |= line.kind != LineKind::Header && (names != own || line.kind != LineKind::Comment);
        headers[line.number] = names;
    }
    return isJoined ? headers : std::map<std::size_t, LogNames>();
}

} // namespace

std::optional<TableText> joinLogsByName(const TableText& source, const Layout& layout, const SkippedLines& skipped)
{
    const std::map<std::size_t, LogNames> headers = findHeaders(source, layout, skipped);
    if (headers.empty())
        return std::nullopt;
    std::map<std::string, std::size_t> columnOf;
    std::vector<std::string_view> allNames;
    LineTally others;
    for (const auto& [line, names] : headers) {
        for (const std::string& name : names) {
            if (columnOf.emplace(matchKey(name), allNames.size()).second)
                allNames.push_back(name);
        }
        if (names != headers.begin()->second)
            others.add(line);
    }

    const char separator = layout.shape.separator == ' ' ? '\t' : layout.shape.separator;
    TableText joined{.separator = separator,
                     .headerLine = static_cast<int>(headers.begin()->first),
                     .typedCells = source.typedCells,
                     .warnings = source.warnings};
    if (others.count() > 0)
        joined.warnings.push_back(
            fmt::format("A later header names other columns ({}), so the rows were joined by name.", others.text()));
    std::vector<std::size_t> places; // Of the present header's columns.
    for (RecordCursor record(source.text, layout.shape.separator); record.next();) {
        const std::size_t line = record.position().line;
        const std::vector<std::string_view>& fields = record.fields();
        const bool isWhole = record.filledWidth() <= places.size()
                             && (fields.size() >= places.size()
                                 || (layout.shape.separator != ' ' && fields.size() > 1 && !record.lacksLineEnd()));
        if (const auto header = headers.find(line); header != headers.end()) {
            places.clear();
            for (const std::string& name : header->second)
                places.push_back(columnOf[matchKey(name)]);
            appendRecord(joined.text, allNames, separator);
        } else if (places.empty() || record.filledWidth() == 0 || commentMarkLength(fields.front()) > 0) {
            joined.text.append(record.raw()) += '\n';
        } else if (!isWhole) { // As one field, so that no part of it lands under a name.
            appendRecord(joined.text, std::array{trimmed(record.raw())}, separator);
        } else {
            std::vector<std::string_view> moved(allNames.size());
            std::vector<Cell> typed(line <= source.typedCells.size() ? allNames.size() : 0);
            for (std::size_t index = 0; index < record.filledWidth(); ++index) {
                moved[places[index]] = fields[index];
                if (!typed.empty() && index < source.typedCells[line - 1].size())
                    typed[places[index]] = source.typedCells[line - 1][index];
            }
            appendRecord(joined.text, moved, separator);
            if (!typed.empty())
                joined.typedCells[line - 1] = std::move(typed);
        }
    }
    return joined;
}

} // namespace lehr
