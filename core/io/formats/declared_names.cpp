// Formats that declare their columns above the rows.
#include "core/data/text.h"
#include "core/io/formats/text_formats.h"
#include "core/io/table/vocabulary.h"

#include <lehr/error.h>

#include <QRegularExpression>
#include <fmt/format.h>

namespace lehr {
namespace {

/// Takes a line from `at`, without the blanks around it.
std::string_view takeLine(std::string_view text, TextPosition& at)
{
    const std::string_view line = text.substr(at.offset, text.find('\n', at.offset) - at.offset);
    at = {std::min(at.offset + line.size() + 1, text.size()), at.line + 1};
    return trimmed(line);
}

bool startsWithKeyword(std::string_view line, std::string_view lowerCase)
{
    return equalsIgnoringCase(line.substr(0, lowerCase.size()), lowerCase);
}

/// ARFF quotes with either mark, and escapes with a backslash.
std::vector<std::string> arffFields(std::string_view line, std::string_view separators)
{
    std::vector<std::string> fields(1);
    char quote = '\0';
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (c == '\\' && quote && at + 1 < line.size())
            fields.back() += line[++at];
        else if (quote ? c == quote : (c == '\'' || c == '"') && trimmed(fields.back()).empty())
            quote = quote ? '\0' : c;
        else if (!quote && separators.find(c) != std::string_view::npos)
            fields.emplace_back();
        else
            fields.back() += c;
    }
    return fields;
}

void rewriteArffRows(TableText& source, TextPosition at, const std::string& name)
{
    std::string rows(at.line - 1, '\n');
    source.start = {rows.size(), at.line};
    while (at.offset < source.text.size()) {
        const std::string_view line = takeLine(source.text, at);
        if (line.starts_with('{')) {
            throw InputError(fmt::format("Line {} of {} is a sparse ARFF row, which Lehr does not read. Save the table "
                                         "as CSV.",
                                         at.line - 1, name));
        }
        const std::vector<std::string> fields = arffFields(line, ",\t");
        if (line.empty() || line.starts_with('%'))
            rows.append(line) += '\n';
        else
            appendRecord(rows, std::vector<std::string_view>(fields.begin(), fields.end()), ',');
    }
    source.text = std::move(rows);
}

} // namespace

bool readAsArff(TableText& source, const std::string& name)
{
    std::vector<std::string> names;
    std::set<std::size_t> labelColumns;
    for (TextPosition at; at.offset < source.text.size();) {
        const std::string_view line = takeLine(source.text, at);
        if (startsWithKeyword(line, "@attribute")) {
            const std::string_view declaration = trimmed(line.substr(10));
            if (declaration.ends_with('}'))
                labelColumns.insert(names.size());
            names.push_back(arffFields(declaration, " \t{").front());
        } else if (startsWithKeyword(line, "@data") && !names.empty()) {
            rewriteArffRows(source, at, name);
            source.names = std::move(names);
            source.labelColumns = std::move(labelColumns);
            source.separator = ',';
            source.headerLine = 0;
            return true;
        } else if (!line.empty() && !line.starts_with('%') && !line.starts_with('@')) {
            return false;
        }
    }
    return false;
}

bool readAsTecplot(TableText& source, const std::string& name)
{
    static const QRegularExpression declaration(R"(^VARIABLES\s*=)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression variable(R"re("([^"]*)"|([^\s,"]+))re");
    static const QRegularExpression block(R"((F|DATAPACKING)\s*=\s*(FE)?BLOCK)",
                                          QRegularExpression::CaseInsensitiveOption);
    constexpr std::size_t mostLinesAbove = 20;
    std::vector<std::string> names;
    for (TextPosition at; at.offset < source.text.size() && (at.line < mostLinesAbove || !names.empty());) {
        const TextPosition start = at;
        const std::string_view line = takeLine(source.text, at);
        const QString text = QString::fromUtf8(line.substr(0, maximumFieldBytes));
        if (const auto match = declaration.match(text); match.hasMatch() || (!names.empty() && line.starts_with('"'))) {
            for (const QRegularExpressionMatch& found : variable.globalMatch(text.mid(match.capturedLength())))
                names.push_back(found.captured(found.lastCapturedIndex()).toStdString());
        } else if (!names.empty() && text.contains(block)) {
            throw InputError(
                fmt::format("{} is a Tecplot file in blocks, which Lehr does not read. Save it as points.", name));
        } else if (!names.empty() && line.find_first_of("0123456789+-.") == 0) {
            source.names = std::move(names);
            source.headerLine = 0;
            source.start = start;
            return true;
        }
    }
    return false;
}

} // namespace lehr
