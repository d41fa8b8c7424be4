#include "core/io/table/header_names.h"

#include "core/data/text.h"
#include "core/io/table/vocabulary.h"

#include <QRegularExpression>
#include <QString>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lehr {
namespace {

/// Between blanks, names may hold spaces themselves: "Time (s)   Supply voltage".
std::vector<std::string> regroupWords(const SampledRecord& header, std::size_t width)
{
    std::vector<std::string> names;
    for (const std::string& word : header.fields) {
        if (!names.empty() && (word.starts_with('(') || word.starts_with('[')))
            names.back() += ' ' + word;
        else
            names.push_back(word);
    }
    if (names.size() == width + 1 && names.front().ends_with(':'))
        names.erase(names.begin());
    if (names.size() == width)
        return names;

    std::string_view line = trimmed(header.raw);
    line = trimmed(line.substr(commentMarkLength(line)));
    static const QRegularExpression wideGap(QStringLiteral("\\s{2,}|\\t"));
    names.clear();
    for (const QString& name : QString::fromStdString(std::string(line)).split(wideGap))
        names.push_back(name.toStdString());
    return names.size() == width ? names : header.fields;
}

/// R writes a label before each row, and no name above them.
bool startsWithRowLabels(std::span<const SampledRecord> rows, const RowShape& shape)
{
    std::set<std::string_view> labels;
    for (const SampledRecord& row : rows.first(std::min<std::size_t>(rows.size(), 20))) {
        if (!shape.fits(row))
            continue;
        const std::string& label = row.fields.front();
        const bool isLabel =
            !shape.isValueColumn(0) || trimmed(row.raw).starts_with('"') || label == std::to_string(labels.size() + 1);
        if (!isLabel || !labels.insert(label).second)
            return false;
    }
    return labels.size() > 1;
}

} // namespace

std::vector<std::string> alignNames(const SampledRecord& header, std::span<const SampledRecord> below,
                                    const RowShape& shape)
{
    std::vector<std::string> names = header.fields;
    if (shape.separator == ' ' && names.size() > shape.width)
        return regroupWords(header, shape.width);
    if (names.size() > 1 && names.size() + 1 == shape.filledWidth && startsWithRowLabels(below, shape))
        names.insert(names.begin(), "");
    return names;
}

std::string makeNamesUnique(std::vector<Column>& columns)
{
    std::set<std::string> taken;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        std::string& name = columns[index].name;
        name = cleanLabel(name);
        if (name.find_first_of("\n\t") != std::string::npos)
            name = QString::fromStdString(name).simplified().toStdString();
        if (name.empty())
            name = generatedColumnName(index);
        taken.insert(name);
    }
    std::map<std::string, int> uses;
    std::vector<std::string> renamed;
    for (Column& column : columns) {
        int& count = uses[column.name];
        if (++count == 1)
            continue;
        while (!taken.insert(fmt::format("{}_{}", column.name, count)).second)
            ++count;
        column.name = renamed.emplace_back(fmt::format("{}_{}", column.name, count));
    }
    return renamed.empty() ? "" : fmt::format("Repeated column names were numbered: {}.", quotedList(renamed));
}

} // namespace lehr
