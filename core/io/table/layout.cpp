#include "core/io/table/layout.h"

#include "core/data/text.h"
#include "core/io/table/header_names.h"
#include "core/io/table/header_search.h"
#include "core/io/table/vocabulary.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace lehr {
namespace {

struct ScoredLayout {
    Layout layout;
    double score = 0;
};

/// Excel's first line, "sep=;".
std::optional<char> announcedSeparator(std::string_view line)
{
    if (line.starts_with('"'))
        line.remove_prefix(1);
    if (line.size() < 5 || !equalsIgnoringCase(line.substr(0, 4), "sep=") || line[4] == '\r' || (line[4] & 0x80) != 0)
        return std::nullopt;
    const std::string padding{line[4], '"', '\r', ' '};
    return line.find_first_not_of(padding, 5) == std::string_view::npos ? std::optional(line[4]) : std::nullopt;
}

/// The number of inputs in a first line "# rows,inputs"; 0 if it is another line.
std::size_t announcedInputs(std::string_view line)
{
    const std::size_t comma = line.find(',');
    if (!line.starts_with('#') || comma == std::string_view::npos
        || line.find_first_not_of("#0123456789, \r") != std::string_view::npos)
        return 0;
    const double inputs = labelNumber(trimmed(line.substr(comma + 1))).value_or(0);
    return inputs < maximumColumns ? static_cast<std::size_t>(inputs) : 0;
}

TextPosition findLine(std::string_view text, std::size_t line, const std::string& name)
{
    TextPosition position;
    for (; position.line < line && position.offset < text.size(); ++position.line)
        position.offset = std::min(text.find('\n', position.offset), text.size()) + 1;
    if (position.offset >= text.size())
        throw InputError(
            fmt::format("The header line is {}, but {} has {}.", line, name, counted(position.line - 1, "line")));
    if (trimmed(text.substr(position.offset, text.find('\n', position.offset) - position.offset)).empty())
        throw InputError(fmt::format("The header line is {}, but that line of {} is empty.", line, name));
    return position;
}

void takeNames(Layout& layout, const SampledRecord& header, std::span<const SampledRecord> below)
{
    layout.headerLine = header.position.line;
    layout.firstRow = header.nextPosition;
    layout.headerFields = header.fields;
    layout.names = alignNames(header, below, layout.shape);
    if (layout.names.size() < layout.shape.filledWidth) {
        layout.warnings.push_back(
            fmt::format("Line {} has {}, but the rows have {} fields. If numbers were cut in two, "
                        "or a name is missing, the names are above the wrong columns.",
                        layout.headerLine, counted(layout.names.size(), "name"), layout.shape.filledWidth));
    }
}

ScoredLayout tryLayout(std::string_view text, char separator, TextPosition start, const ReadingOptions& options)
{
    const std::vector<SampledRecord> sample = sampleRecords(text, separator, start, options);
    const std::span records(sample);
    const bool isHeaderGiven = options.headerLine > 0;
    ScoredLayout result;
    Layout& layout = result.layout;
    layout.shape = findRowShape(records.subspan(isHeaderGiven && records.size() > 1 ? 1 : 0), separator);
    if (layout.shape.width == 0)
        return result;

    std::optional<std::size_t> header;
    if (options.headerLine != 0)
        header = isHeaderGiven ? 0 : findHeader(records, layout.shape);
    const std::size_t firstRow = header ? *header + 1 : findFirstRow(records, layout.shape);
    if (header)
        takeNames(layout, records[*header], records.subspan(firstRow));
    else
        layout.firstRow = records[firstRow].position;
    layout.names.resize(std::max(layout.names.size(), layout.shape.width));

    for (const SampledRecord& record : records.subspan(header.value_or(firstRow))) {
        const bool isFlawedRow =
            record.fields.size() == layout.shape.width
            || (header && separator != ' ' && record.fields.size() > 1 && record.fields.size() <= layout.names.size());
        result.score += layout.shape.fits(record) ? record.quality : isFlawedRow ? record.quality / 2 : 0;
    }
    const bool headerTouchesRows = header && !records[*header].isComment && firstRow < records.size()
                                   && records[firstRow].position.line == layout.firstRow.line;
    const bool isUncut = header && layout.shape.width == 1 && records[*header].raw.find(',') != std::string_view::npos;
    if (headerTouchesRows && !isUncut && layout.warnings.empty() && layout.shape.valueColumnCount > 0)
        result.score *= 1.5;
    if (separator == ' ' && layout.shape.valueColumnCount == 0 && header != 0) // A column of two-word labels.
        result.score /= 10;
    return result;
}

} // namespace

Layout findLayout(std::string_view text, const std::string& name, const ReadingOptions& options)
{
    const std::string_view firstLine = text.substr(0, text.find('\n'));
    const std::optional<char> announced = announcedSeparator(firstLine);
    const std::size_t inputCount = announcedInputs(firstLine);
    const TextPosition start = announced || inputCount > 0 ? TextPosition{firstLine.size() + 1, 2} : TextPosition{};
    const TextPosition searchStart = options.headerLine > 0 ? findLine(text, *options.headerLine, name) : start;

    const std::optional<char> known = options.separator ? options.separator : announced;
    std::vector<std::future<ScoredLayout>> trials;
    for (const char separator : known ? std::string(1, *known) : ",;\t| ")
        trials.push_back(std::async(std::launch::async, tryLayout, text, separator, searchStart, std::cref(options)));
    ScoredLayout best;
    for (auto& trial : trials) {
        ScoredLayout candidate = trial.get();
        if (candidate.score > best.score)
            best = std::move(candidate);
    }
    Layout layout = std::move(best.layout);
    if (layout.names.empty())
        throw InputError(fmt::format("{} {}.", name, trimmed(text).empty() ? "is empty" : "holds no table"));
    if (layout.names.size() > maximumColumns)
        throw InputError(fmt::format("{} has more than {} columns, which is the limit.", name, maximumColumns));
    layout.start = start;
    const std::string_view firstRow = text.substr(std::min(layout.firstRow.offset, text.size()), 40);
    if (!known && !options.decimal && layout.names.size() == 1 && layout.shape.isValueColumn(0)
        && firstRow.find(',') != std::string_view::npos)
        layout.warnings.emplace_back(
            "The commas were read as part of one column's numbers. If they separate columns, set --separator ','.");
    if (inputCount > 0 && inputCount < layout.shape.filledWidth)
        layout.declaredTargets = static_cast<int>(layout.shape.filledWidth - inputCount);
    return layout;
}

} // namespace lehr
