#include "core/io/table/row_filter.h"

#include "core/data/text.h"
#include "core/io/columns/near_numbers.h"
#include "core/io/table/units.h"
#include "core/io/table/vocabulary.h"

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
    for (TextPosition at = layout.start; at.line < layout.topLine && at.offset < text.size(); ++at.line) {
        const std::string_view line = text.substr(at.offset, text.find('\n', at.offset) - at.offset);
        m_skipped.add({LineKind::Above, at.line, line});
        at.offset += line.size() + 1;
    }
    for (std::size_t index = 0; index < layout.features.size(); ++index) {
        if (const Feature* feature = layout.features[index]; feature && feature->isCategory())
            m_levels.emplace(index, LevelFinder(feature->levels));
    }
}

LineKind RowFilter::take(const RecordCursor& record, std::span<const Cell> cells)
{
    LineKind kind = isPastTheTable() ? LineKind::Below : judge(record, cells);
    if (m_layout.keepsEveryRow && kind >= LineKind::Summary && kind <= LineKind::Cut)
        kind = LineKind::Unusable;
    m_previous = kind;
    const bool isExpected =
        kind == LineKind::Empty && (record.position().offset > m_contentEnd || m_layout.expectsEmptyLines);
    if (kind == LineKind::Row)
        m_lastRowLine = record.position().line;
    else if (!isExpected && (kind != LineKind::Below || record.position().offset <= m_contentEnd))
        m_skipped.add({kind, record.position().line, record.raw()});
    return kind;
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
    m_previous = LineKind::Row;
    m_lastRowLine = line;
}

void RowFilter::retractLastRow(LineKind kind)
{
    m_skipped.add({kind, m_lastRowLine, {}});
}

LineKind RowFilter::judge(const RecordCursor& record, std::span<const Cell> cells)
{
    const RowShape& shape = m_layout.shape;
    if (isPlainRow(record, cells))
        return LineKind::Row;
    if (record.filledWidth() == 0)
        return judgeEmpty(record);
    if (isComment(record))
        return LineKind::Comment;
    if (std::ranges::equal(record.fields(), m_layout.headerFields))
        return LineKind::Header;
    if (m_layout.headerLine > 0 && std::ranges::is_permutation(record.fields(), m_layout.headerFields))
        return LineKind::Text;
    if (isSummary(record, cells))
        return LineKind::Summary;

    std::size_t values = 0;
    std::size_t strayWords = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::string_view field = record.fields()[index];
        if (!shape.isValueColumn(index))
            values += isKnownLabel(record, index) ? 1 : 0;
        else if (cells[index].isValue() || (m_layout.feature(index) && startsLikeNumber(field)))
            ++values;
        else if (cells[index].kind == CellKind::Word && !meansNoNumber(field))
            ++strayWords;
    }
    const LineKind verdict = values == 0 ? judgeWords(record, strayWords) : LineKind::Row;
    return verdict == LineKind::Row ? judgeWidth(record, strayWords) : verdict;
}

/// A blank line is a row only in a table of one column, and a line of separators is one that holds nothing.
LineKind RowFilter::judgeEmpty(const RecordCursor& record) const
{
    if (!m_layout.keepsEveryRow || m_layout.expectsEmptyLines)
        return LineKind::Empty;
    if (m_layout.shape.width == 1)
        return record.position().offset <= m_contentEnd ? LineKind::Row : LineKind::Empty;
    return record.fields().size() > 1 ? LineKind::Unusable : LineKind::Empty;
}

/// For a record without a single value where values belong.
LineKind RowFilter::judgeWords(const RecordCursor& record, std::size_t strayWords) const
{
    const RowShape& shape = m_layout.shape;
    const std::size_t filled = filledFields(record);
    const auto countFields = [&](auto test) -> std::size_t { return std::ranges::count_if(record.fields(), test); };
    if (countFields(isRuler) == filled && (m_lastRowLine == 0 || record.fields()[firstFilled(record)].size() > 3))
        return LineKind::Text;
    if (shape.valueColumnCount == 0)
        return LineKind::Row;
    const bool isUnderHeader = m_lastRowLine == 0 && m_layout.headerLine > 0;
    const bool hasUnits = countFields(isUnit) * 2 > filled;
    if (isUnderHeader && (m_layout.keepsEveryRow ? hasUnits && strayWords > 0 : hasUnits || strayWords > 1))
        return LineKind::Units;
    if (startsAnotherTable(record, strayWords))
        return LineKind::Below;
    if (m_layout.keepsEveryRow) {
        const bool spansTable =
            shape.separator == ' ' ? record.fields().size() == shape.width : record.fields().size() > 1;
        return shape.width == 1 ? LineKind::Row
               : !spansTable    ? LineKind::Text
               : strayWords > 0 ? LineKind::Unusable
                                : LineKind::Row;
    }
    const bool isNote = filled == 1 && shape.filledWidth > 1 && !meansNoNumber(record.fields()[firstFilled(record)]);
    if (isNote && (strayWords > 0 || record.fields().size() < shape.filledWidth || onlySummariesFollow(record)))
        return LineKind::Text;
    return strayWords < 2 ? LineKind::Row : LineKind::Text;
}

/// Names after a gap. Between blanks, any sentence would pass for names.
bool RowFilter::startsAnotherTable(const RecordCursor& record, std::size_t strayWords) const
{
    const bool followsGap = m_previous == LineKind::Empty || m_previous == LineKind::Text;
    return strayWords > 1 && followsGap && m_skipped.count(LineKind::Empty) > 0 && m_lastRowLine > 0
           && m_layout.shape.separator != ' ' && !std::ranges::all_of(record.fields(), isUnit);
}

LineKind RowFilter::judgeWidth(const RecordCursor& record, std::size_t strayWords)
{
    const RowShape& shape = m_layout.shape;
    if (record.filledWidth() > m_layout.names.size()) {
        const bool endsInComment = commentMarkLength(record.fields()[m_layout.names.size()]) > 0;
        return endsInComment ? LineKind::Row : LineKind::TooLong;
    }
    if (record.fields().size() >= shape.filledWidth)
        return LineKind::Row;
    if (record.lacksLineEnd() && !m_skipped.hasPadded())
        return LineKind::Cut;
    // Between blanks there is no telling which field is the absent one.
    if (shape.separator == ' ' || strayWords > 0)
        return LineKind::TooShort;
    m_skipped.addPadded(record.position().line);
    return LineKind::Row;
}

bool RowFilter::isKnownLabel(const RecordCursor& record, std::size_t index) const
{
    const auto levels = m_levels.find(index);
    return levels != m_levels.end() && levels->second.find(cleanLabel(record.fields()[index]));
}

bool RowFilter::isComment(const RecordCursor& record) const
{
    const std::string_view first = record.fields().front();
    const std::size_t mark = commentMarkLength(first);
    if (mark == 0 || trimmed(record.raw()).starts_with('"') || isKnownLabel(record, 0))
        return false;
    const bool couldBeLabel = !m_layout.shape.isValueColumn(0) && mark < first.size() && first[mark] != ' ';
    return !couldBeLabel || record.fields().size() != m_layout.shape.width;
}

/// "Total" where a number belongs, or as a label that only the end of the table has.
bool RowFilter::isSummary(const RecordCursor& record, std::span<const Cell> cells)
{
    const std::size_t index = firstFilled(record);
    const std::string_view label = record.fields()[index];
    if (cells[index].kind != CellKind::Word || !isSummaryLabel(label) || isKnownLabel(record, index))
        return false;
    if (label == "SD" && !m_layout.shape.isValueColumn(index) && m_previous != LineKind::Summary)
        return false; // South Dakota.
    if (m_layout.keepsEveryRow)
        return m_layout.shape.isValueColumn(index);
    if (m_lastRowLine == 0 || m_summaryWordsInRows.contains(label) || m_layout.shape.valueColumnCount == 0)
        return false;
    // A spreadsheet writes "North Total" under the rows of "North".
    const std::string_view above = m_text.substr(0, record.position().offset - 1);
    const std::string_view group = label.substr(0, label.rfind(' '));
    const bool closesGroup = equalsIgnoringCase(label.substr(group.size()), " total")
                             && above.find(group, above.rfind('\n') + 1) != std::string_view::npos;
    if (m_layout.shape.isValueColumn(index) || equalsIgnoringCase(label, "subtotal") || closesGroup
        || onlySummariesFollow(record))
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

} // namespace lehr
