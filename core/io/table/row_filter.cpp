#include "core/io/table/row_filter.h"

#include "core/data/text.h"
#include "core/io/table/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

std::size_t firstFilled(const RecordCursor& record)
{
    return std::ranges::find_if_not(record.fields(), &std::string_view::empty) - record.fields().begin();
}

std::size_t filledFields(const RecordCursor& record)
{
    return record.fields().size() - std::ranges::count(record.fields(), "");
}

} // namespace

RowFilter::RowFilter(std::string_view text, const Layout& layout)
    : m_text(text)
    , m_layout(layout)
    , m_contentEnd(text.find_last_not_of(" \t\r\n"))
{
    const std::size_t top = layout.headerLine > 0 ? layout.headerLine : layout.firstRow.line;
    for (std::size_t line = layout.start.line; line < top; ++line)
        skipped(Verdict::Above).add(line);
}

bool RowFilter::accepts(const RecordCursor& record, std::span<const Cell> cells)
{
    const Verdict verdict = isPastTheTable() ? Verdict::Below : judge(record, cells);
    m_previous = verdict;
    if (verdict == Verdict::Row)
        m_lastRowLine = record.position().line;
    else if (record.position().offset <= m_contentEnd)
        skipped(verdict).add(record.position().line);
    return verdict == Verdict::Row;
}

bool RowFilter::isPlainRow(const RecordCursor& record, std::span<const Cell> cells) const
{
    const RowShape& shape = m_layout.shape;
    if (cells.size() != shape.width)
        return false;
    std::size_t firstValue = 0;
    while (firstValue < cells.size() && !(cells[firstValue].isValue() && shape.isValueColumn(firstValue)))
        ++firstValue;
    // A comment, a header or a total would start with a word.
    return firstValue == 0
           || (firstValue < cells.size() && record.filledWidth() <= m_layout.names.size() && !isComment(record)
               && !std::ranges::equal(record.fields(), m_layout.headerFields)
               && !isSummaryLabel(record.fields()[firstFilled(record)]));
}

void RowFilter::notePlainRow(std::size_t line)
{
    m_previous = Verdict::Row;
    m_lastRowLine = line;
}

void RowFilter::retractLastRow()
{
    skipped(Verdict::Summary).add(m_lastRowLine);
}

RowFilter::Verdict RowFilter::judge(const RecordCursor& record, std::span<const Cell> cells)
{
    const RowShape& shape = m_layout.shape;
    if (isPlainRow(record, cells))
        return Verdict::Row;
    if (record.filledWidth() == 0)
        return Verdict::Empty;
    if (isComment(record))
        return Verdict::Comment;
    if (std::ranges::equal(record.fields(), m_layout.headerFields))
        return Verdict::Header;
    if (isSummary(record, cells))
        return Verdict::Summary;

    std::size_t values = 0;
    std::size_t strayWords = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (!shape.isValueColumn(index))
            continue;
        values += cells[index].isValue() ? 1 : 0;
        strayWords += cells[index].kind == CellKind::Word && !meansNoNumber(record.fields()[index]) ? 1 : 0;
    }
    const Verdict verdict = values == 0 ? judgeWords(record, strayWords) : Verdict::Row;
    return verdict == Verdict::Row ? judgeWidth(record, strayWords) : verdict;
}

/// For a record without a single value where values belong.
RowFilter::Verdict RowFilter::judgeWords(const RecordCursor& record, std::size_t strayWords) const
{
    const RowShape& shape = m_layout.shape;
    const std::size_t filled = filledFields(record);
    const auto countFields = [&](auto test) -> std::size_t { return std::ranges::count_if(record.fields(), test); };
    if (countFields(isRuler) == filled && (m_lastRowLine == 0 || record.fields()[firstFilled(record)].size() > 3))
        return Verdict::Text;
    if (shape.valueColumnCount == 0)
        return Verdict::Row;
    const bool isUnderHeader = m_lastRowLine == 0 && m_layout.headerLine > 0;
    if (isUnderHeader && (countFields(isUnit) * 2 > filled || strayWords > 1))
        return Verdict::Units;

    const bool isNote = filled == 1 && shape.filledWidth > 1 && !meansNoNumber(record.fields()[firstFilled(record)]);
    if (isNote && (strayWords > 0 || record.fields().size() < shape.filledWidth || onlySummariesFollow(record)))
        return Verdict::Text;
    if (strayWords < 2)
        return Verdict::Row;
    // Names after a gap start another table. Between blanks, any sentence would pass for names.
    const bool followsGap = m_previous == Verdict::Empty || m_previous == Verdict::Text;
    const bool followsBlank = followsGap && m_skipped[static_cast<std::size_t>(Verdict::Empty)].count() > 0;
    return followsBlank && m_lastRowLine > 0 && shape.separator != ' ' && !std::ranges::all_of(record.fields(), isUnit)
               ? Verdict::Below
               : Verdict::Text;
}

RowFilter::Verdict RowFilter::judgeWidth(const RecordCursor& record, std::size_t strayWords)
{
    const RowShape& shape = m_layout.shape;
    if (record.filledWidth() > m_layout.names.size()) {
        const bool endsInComment = commentMarkLength(record.fields()[m_layout.names.size()]) > 0;
        return endsInComment ? Verdict::Row : Verdict::TooLong;
    }
    if (record.fields().size() >= shape.filledWidth)
        return Verdict::Row;
    if (record.lacksLineEnd() && m_padded.count() == 0)
        return Verdict::Cut;
    // Between blanks there is no telling which field is the absent one.
    if (shape.separator == ' ' || strayWords > 0)
        return Verdict::TooShort;
    m_padded.add(record.position().line);
    return Verdict::Row;
}

bool RowFilter::isComment(const RecordCursor& record) const
{
    const std::string_view first = record.fields().front();
    const std::size_t mark = commentMarkLength(first);
    if (mark == 0 || trimmed(record.raw()).starts_with('"'))
        return false;
    const bool couldBeLabel = !m_layout.shape.isValueColumn(0) && mark < first.size() && first[mark] != ' ';
    return !couldBeLabel || record.fields().size() != m_layout.shape.width;
}

/// "Total" where a number belongs, or as a label that only the end of the table has.
bool RowFilter::isSummary(const RecordCursor& record, std::span<const Cell> cells)
{
    const std::size_t index = firstFilled(record);
    const std::string_view label = record.fields()[index];
    if (m_lastRowLine == 0 || cells[index].kind != CellKind::Word || !isSummaryLabel(label)
        || m_summaryWordsInRows.contains(label) || m_layout.shape.valueColumnCount == 0)
        return false;
    if (m_layout.shape.isValueColumn(index) || equalsIgnoringCase(label, "subtotal") || onlySummariesFollow(record))
        return true;
    m_summaryWordsInRows.emplace(label);
    return false;
}

bool RowFilter::onlySummariesFollow(const RecordCursor& record) const
{
    constexpr int longestFooter = 20;
    RecordCursor ahead(m_text, m_layout.shape.separator, record.nextPosition());
    for (int count = 0; ahead.next(); ++count) {
        const bool isRow = filledFields(ahead) > 1 && !isComment(ahead)
                           && !isSummaryLabel(ahead.fields()[firstFilled(ahead)])
                           && ahead.fields().size() == m_layout.shape.width;
        if (isRow)
            return false;
        if (count == longestFooter)
            return ahead.filledWidth() == 0;
    }
    return true;
}

std::vector<std::string> RowFilter::warnings() const
{
    const std::string width = counted(m_layout.shape.filledWidth, "field");
    const std::array<std::string, std::tuple_size_v<decltype(m_skipped)>> reasons{
        m_layout.headerLine > 0 ? "above the header" : "above the table",
        "without content",
        "of comment",
        "of units under the header",
        "repeating the header",
        "of text",
        "of totals",
        "with more than " + counted(m_layout.names.size(), "field"),
        "with fewer than " + width,
        "at the end, half written",
        "of what seems to be another table",
    };
    std::vector<std::string> sentences;
    for (std::size_t index = 0; index < reasons.size(); ++index) {
        if (const LineTally& lines = m_skipped[index]; lines.count() > 0)
            sentences.push_back(
                fmt::format("Skipped {} {} ({}).", counted(lines.count(), "line"), reasons[index], lines.text()));
    }
    if (m_padded.count() > 0) {
        sentences.push_back(fmt::format("In {} with fewer than {}, the last columns were taken as missing ({}).",
                                        counted(m_padded.count(), "row"), width, m_padded.text()));
    }
    return sentences;
}

} // namespace lehr
