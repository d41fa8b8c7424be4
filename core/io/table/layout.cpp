#include "core/io/table/layout.h"

#include "core/data/text.h"
#include "core/io/table/header_names.h"
#include "core/io/table/header_search.h"
#include "core/io/table/model_layout.h"
#include "core/io/table/record_kinds.h"
#include "core/io/table/stacked_header.h"
#include "core/io/table/vocabulary.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace lehr {
namespace {

struct ScoredLayout {
    Layout layout;
    ModelFit fit = ModelFit::None;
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

/// Doubts a header, or a line that should have been one, whose names are more or fewer than the fields.
void checkNameCount(Layout& layout, std::span<const SampledRecord> records, std::size_t firstRow)
{
    if (firstRow == 0 || firstRow >= records.size())
        return;
    const bool hasHeader = layout.headerLine > 0;
    const std::size_t names = hasHeader ? layout.names.size() : records[firstRow - 1].filledWidth;
    const std::size_t width = layout.shape.filledWidth;
    const std::string counts =
        fmt::format("Line {} has {}, but the rows have {} fields",
                    hasHeader ? layout.headerLine : records[firstRow - 1].position.line, counted(names, "name"), width);
    if (hasHeader && names < width) {
        layout.doubts.push_back({counts
                                 + ". If numbers were cut in two, or a name is missing, the names are above the wrong "
                                   "columns. Correct the header, or set --separator."});
    } else if (width > 0 && names >= 2 * width && names % width == 0
               && repeatsEvery(records.subspan(firstRow), names / width)) {
        layout.doubts.push_back({fmt::format(
            "{}, so each row seems to take {} lines. Save the table with one line a row.", counts, names / width)});
    }
}

double scoreLayout(const Layout& layout, std::span<const SampledRecord> records, std::optional<std::size_t> header,
                   std::size_t firstRow)
{
    const RowShape& shape = layout.shape;
    double score = 0;
    for (const SampledRecord& record : records.subspan(header.value_or(firstRow))) {
        const bool isFlawedRow = record.fields.size() == shape.width
                                 || (header && shape.separator != ' ' && record.fields.size() > 1
                                     && record.fields.size() <= layout.names.size());
        score += shape.fits(record) ? record.quality : isFlawedRow ? record.quality / 2 : 0;
    }
    const bool headerTouchesRows = header && !records[*header].isComment && firstRow < records.size()
                                   && records[firstRow].position.line == records[*header].nextPosition.line;
    const bool isUncut = header && shape.width == 1 && records[*header].raw.find(',') != std::string_view::npos;
    if (headerTouchesRows && !isUncut && layout.doubts.empty() && shape.valueColumnCount > 0)
        score *= 1.5;
    if (shape.separator == ' ' && shape.valueColumnCount == 0 && header != 0) // A column of two-word labels.
        score /= 10;
    return score;
}

struct LayoutSearch {
    const TableText& source;
    const ReadingOptions& options;
    const ModelNeeds* model;
    std::optional<int> headerLine;
    TextPosition start;

    [[nodiscard]] ScoredLayout tryWith(char separator) const
    {
        const std::vector<SampledRecord> sample = sampleRecords(source, separator, start, options.decimal);
        const std::span records(sample);
        ScoredLayout result;
        Layout& layout = result.layout;
        layout.shape =
            findRowShape(records.subspan(headerLine > 0 && records.size() > 1 ? 1 : 0), separator, source.names.size());
        if (layout.shape.width == 0 || records.empty())
            return result;

        std::optional<std::size_t> header;
        if (headerLine != 0)
            header = headerLine ? 0 : findHeader(records, layout.shape);
        const std::size_t firstRow = header ? *header + 1 : findFirstRow(records, layout.shape);
        if (header) {
            takeHeader(layout, records, *header);
        } else {
            layout.names = source.names;
            layout.firstRow = source.names.empty() ? records[firstRow].position : start;
            layout.topLine = layout.firstRow.line;
        }
        if (header && !headerLine)
            stackHeader(layout, records, *header);
        if (header && !headerLine && hasOnlyNumbers(records[*header]) && !countsUp(records[*header])) {
            layout.warnings.push_back(fmt::format("Line {} holds numbers unlike those below it, so they were taken as "
                                                  "the columns' names. If it is a row, set --header-line 0.",
                                                  layout.headerLine));
        }
        checkNameCount(layout, records, firstRow);
        layout.names.resize(std::max(layout.names.size(), layout.shape.width));
        result.score = scoreLayout(layout, records, header, firstRow);
        if (model)
            result.fit = fitLayoutToModel(layout, records, *model, !source.names.empty(), headerLine);
        return result;
    }
};

} // namespace

void takeHeader(Layout& layout, std::span<const SampledRecord> records, std::size_t header)
{
    layout.topLine = layout.headerLine = records[header].position.line;
    layout.firstRow = records[header].nextPosition;
    layout.headerFields = records[header].fields;
    layout.names = alignNames(records[header], records.subspan(header + 1), layout.shape);
}

Layout findLayout(const TableText& source, const std::string& name, const ReadingOptions& options,
                  const ModelNeeds* model)
{
    const std::string_view text = source.text;
    const std::string_view firstLine = text.substr(0, text.find('\n'));
    const std::optional<char> announced = announcedSeparator(firstLine);
    const std::size_t inputCount = announcedInputs(firstLine);
    const bool skipsFirstLine = source.start.offset == 0 && (announced || inputCount > 0);
    const TextPosition start = skipsFirstLine ? TextPosition{firstLine.size() + 1, 2} : source.start;
    const std::optional<int> headerLine = source.headerLine ? source.headerLine : options.headerLine;
    const LayoutSearch search{source, options, model, headerLine,
                              headerLine > 0 ? findLine(text, *headerLine, name) : start};
    const std::optional<char> known = source.separator    ? source.separator
                                      : options.separator ? options.separator
                                                          : announced;

    std::vector<std::future<ScoredLayout>> trials;
    for (const char separator : known ? std::string(1, *known) : ",;\t| ")
        trials.push_back(std::async(std::launch::async, &LayoutSearch::tryWith, &search, separator));
    ScoredLayout best;
    for (auto& trial : trials) {
        ScoredLayout candidate = trial.get();
        if (std::pair(candidate.fit, candidate.score) > std::pair(best.fit, best.score))
            best = std::move(candidate);
    }

    Layout layout = std::move(best.layout);
    if (layout.names.empty())
        throw InputError(fmt::format("{} {}.", name, trimmed(text).empty() ? "is empty" : "holds no table"));
    if (layout.names.size() > maximumColumns)
        throw InputError(fmt::format("{} has more than {} columns, which is the limit.", name, maximumColumns));
    layout.start = start;
    layout.expectsEmptyLines = source.hasRowsOfSeveralLines;
    const std::string_view firstRow = text.substr(std::min(layout.firstRow.offset, text.size()), 40);
    if (!known && !options.decimal && layout.names.size() == 1 && layout.shape.isValueColumn(0)
        && firstRow.find(',') != std::string_view::npos)
        layout.warnings.emplace_back(
            "The commas were read as part of one column's numbers. If they separate columns, set --separator ','.");
    layout.declaredTargets = inputCount > 0 && inputCount < layout.shape.filledWidth
                                 ? static_cast<int>(layout.shape.filledWidth - inputCount)
                                 : source.declaredTargets;
    return layout;
}

} // namespace lehr
