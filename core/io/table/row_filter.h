#pragma once

#include "core/data/levels.h"
#include "core/io/table/cell.h"
#include "core/io/table/skipped_lines.h"

#include <map>
#include <set>
#include <span>

namespace lehr {

/// Tells a table's rows from the other lines among them, and keeps account of every line that it turns away.
class RowFilter {
public:
    /// `text` and `layout` must outlive it.
    RowFilter(std::string_view text, const Layout& layout);

    /// To be asked of each record in turn. `cells` are its fields, parsed.
    [[nodiscard]] LineKind take(const RecordCursor& record, std::span<const Cell> cells);

    /// Whether a record is a row whatever came before it, unless the table has ended. Any thread may ask.
    [[nodiscard]] bool isPlainRow(const RecordCursor& record, std::span<const Cell> cells) const;
    /// In place of take(), for such a row or the last of several.
    void notePlainRow(std::size_t line);
    [[nodiscard]] bool isPastTheTable() const { return m_previous == LineKind::Below; }

    /// For a last row that turned out to be the sum of the others, or half written.
    void retractLastRow(LineKind kind);
    [[nodiscard]] bool lastRowLacksLineEnd() const
    {
        return m_previous == LineKind::Row && m_contentEnd + 1 == m_text.size();
    }

    [[nodiscard]] const SkippedLines& skipped() const { return m_skipped; }

private:
    [[nodiscard]] LineKind judge(const RecordCursor& record, std::span<const Cell> cells);
    [[nodiscard]] LineKind judgeEmpty(const RecordCursor& record) const;
    [[nodiscard]] LineKind judgeWords(const RecordCursor& record, std::size_t strayWords) const;
    [[nodiscard]] LineKind judgeWidth(const RecordCursor& record, std::size_t strayWords);
    [[nodiscard]] bool startsAnotherTable(const RecordCursor& record, std::size_t strayWords) const;
    [[nodiscard]] bool isKnownLabel(const RecordCursor& record, std::size_t index) const;
    [[nodiscard]] bool isComment(const RecordCursor& record) const;
    [[nodiscard]] bool isSummary(const RecordCursor& record, std::span<const Cell> cells);
    [[nodiscard]] bool onlySummariesFollow(const RecordCursor& record) const;

    std::string_view m_text;
    const Layout& m_layout;
    std::size_t m_contentEnd;                    // Blank lines after this are not worth a word.
    std::map<std::size_t, LevelFinder> m_levels; // Of a model's categories, by column.
    SkippedLines m_skipped;
    std::set<std::string, std::less<>> m_summaryWordsInRows;
    LineKind m_previous = LineKind::Above;
    std::size_t m_lastRowLine = 0;
};

} // namespace lehr
