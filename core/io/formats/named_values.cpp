#include "core/data/text.h"
#include "core/io/columns/near_numbers.h"
#include "core/io/formats/text_formats.h"

#include <lehr/error.h>

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// None unless the line holds nothing else, but for a time in front, as a serial monitor adds.
NamedValues namedValuesOf(std::string_view line)
{
    static const QRegularExpression name(
        R"((?:(?:^|[,;|\t>])\s*(\pL[^:=,;|\t]{0,40}?)|\s(\pL[^\s:=,;|]{0,40}))\s*[:=])");
    static const QRegularExpression edges(R"(^[\s,;|]+|[-\s,;|>]+$)");
    if (line.size() > maximumFieldBytes || line.find_first_of(":=") == std::string_view::npos)
        return {};
    const QString text = QString::fromUtf8(line);
    NamedValues values{{"time", {}}};
    qsizetype start = 0;
    const auto endValue = [&](qsizetype end) {
        values.back().second = text.sliced(start, end - start).remove(edges).toStdString();
    };
    for (const QRegularExpressionMatch& match : name.globalMatch(text)) {
        endValue(match.capturedStart());
        values.emplace_back(match.captured(match.lastCapturedIndex()).toStdString(), std::string());
        start = match.capturedEnd();
    }
    endValue(text.size());
    const bool hasTime = parseTime(values.front().second).isValue();
    if (values.size() == 1 || (!hasTime && !values.front().second.empty()))
        return {};
    values.erase(values.begin(), values.begin() + (hasTime ? 0 : 1));
    return values;
}

std::vector<std::string_view> linesOf(std::string_view text, std::size_t mostLines)
{
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < mostLines) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

/// Settings above a table look the same, but each comes once.
bool holdsNamedValues(std::string_view text)
{
    std::vector<std::string_view> lines = linesOf(text.substr(0, 1 << 16), 200);
    std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty() || line.starts_with('#'); });
    std::size_t fitting = 0;
    std::size_t numbers = 0;
    std::set<std::string> names;
    for (const std::string_view line : lines) {
        const NamedValues values = namedValuesOf(trimmed(line));
        const auto isNumber = [](const auto& value) {
            return startsLikeNumber(value.second) && value.second.size() < 40;
        };
        fitting += std::ranges::any_of(values, isNumber) || values.size() == 1 ? 1 : 0;
        numbers += std::ranges::count_if(values, isNumber);
        for (const auto& value : values)
            names.insert(value.first);
    }
    const bool isOneRow = lines.size() == 1 && numbers > 0;
    return fitting > 0 && 5 * fitting >= 4 * lines.size() && (isOneRow || numbers >= names.size() * 5 / 4 + 1);
}

void refuseLibsvm(std::string_view text, const std::string& name)
{
    static const QRegularExpression row(R"(^[-+]?[\d.,]+( +qid:\d+)?( +\d{1,9}:[-+]?[\d.]+([eE][-+]?\d+)?)+\s*$)");

    const std::vector<std::string_view> lines = linesOf(text.substr(0, 1 << 16), 20);
    std::size_t fitting = 0;
    bool hasNoClock = false;
    for (const std::string_view line : lines) {
        if (!QString::fromUtf8(line).contains(row))
            continue;
        ++fitting;
        hasNoClock |= !parseTime(trimmed(line).substr(trimmed(line).rfind(' ') + 1)).isValue();
    }
    if (hasNoClock && 2 * fitting > lines.size()) {
        throw InputError(fmt::format("{} is in libsvm's sparse format, with pairs such as 1:0.5, which Lehr does not "
                                     "read. Save it as CSV, with a column for each input.",
                                     name));
    }
}

} // namespace

bool readAsNamedValues(TableText& source, const std::string& name)
{
    refuseLibsvm(source.text, name);
    if (!holdsNamedValues(source.text))
        return false;

    // A row ends with its line or, where each line has one value, when a name comes again.
    const std::vector<std::string_view> lines = linesOf(source.text, SIZE_MAX);
    std::map<std::string, std::size_t> columnOf;
    std::vector<std::map<std::size_t, std::string>> rows(lines.size());
    std::vector<bool> isJoinedUpwards(lines.size());
    std::size_t open = lines.size();
    for (std::size_t line = 0; line < lines.size(); ++line) {
        NamedValues values = namedValuesOf(trimmed(lines[line]));
        const bool isSingle =
            values.size() == 1
            || (values.size() == 2 && values.front().first == "time" && isDigit(trimmed(lines[line]).front()));
        for (const auto& value : values) {
            if (columnOf.emplace(value.first, source.names.size()).second)
                source.names.push_back(value.first);
        }
        if (source.names.size() > maximumColumns)
            throw InputError(fmt::format("{} has more than {} columns, which is the limit.", name, maximumColumns));
        isJoinedUpwards[line] = isSingle && open < line && !rows[open].contains(columnOf[values.back().first]);
        open = values.empty() || isJoinedUpwards[line] ? open : line;
        for (auto& [key, value] : values)
            rows[open].emplace(columnOf[key], std::move(value));
    }

    std::string table;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        std::vector<std::string_view> fields(rows[line].empty() ? 1 : source.names.size());
        if (rows[line].empty() && !isJoinedUpwards[line])
            fields.front() = trimmed(lines[line]);
        for (const auto& [column, value] : rows[line])
            fields[column] = value;
        appendRecord(table, fields, '\t');
        if (table.size() > 100 * source.text.size())
            throw InputError(fmt::format("Few lines of {} name the same values, so they do not make a table.", name));
    }
    source.text = std::move(table);
    source.hasRowsOfSeveralLines = std::ranges::count(isJoinedUpwards, true) > 0;
    source.separator = '\t';
    source.headerLine = 0;
    return true;
}

} // namespace lehr
