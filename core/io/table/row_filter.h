#pragma once

#include "core/io/table/cell.h"
#include "core/io/table/layout.h"
#include "core/io/table/line_tally.h"

#include <array>
#include <set>
#include <span>

namespace lehr {

/// Tells a table's rows from the other lines among them, and keeps account of every line that it turns away.
class RowFilter {
public:
    /// `text` and `layout` must outlive it.
    RowFilter(std::string_view text, const Layout& layout);

    /// To be asked of each record in turn. `cells` are its fields, parsed.
    [[nodiscard]] bool accepts(const RecordCursor& record, std::span<const Cell> cells);
    /// Whether a record is a row whatever came before it, unless the table has ended. Any thread may ask.
    [[nodiscard]] bool isPlainRow(const RecordCursor& record, std::span<const Cell> cells) const;
    /// In place of accepts(), for such a row or the last of several.
    void notePlainRow(std::size_t line);
    [[nodiscard]] bool isPastTheTable() const { return m_previous == Verdict::Below; }
    /// For a last row that turned out to be the sum of the others.
    void retractLastRow();

    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    enum class Verdict { Above, Empty, Comment, Units, Header, Text, Summary, TooLong, TooShort, Cut, Below, Row };

    [[nodiscard]] Verdict judge(const RecordCursor& record, std::span<const Cell> cells);
    [[nodiscard]] Verdict judgeWords(const RecordCursor& record, std::size_t strayWords) const;
    [[nodiscard]] Verdict judgeWidth(const RecordCursor& record, std::size_t strayWords);
    [[nodiscard]] bool isComment(const RecordCursor& record) const;
    [[nodiscard]] bool isSummary(const RecordCursor& record, std::span<const Cell> cells);
    [[nodiscard]] bool onlySummariesFollow(const RecordCursor& record) const;
    LineTally& skipped(Verdict verdict) { return m_skipped[static_cast<std::size_t>(verdict)]; }

    std::string_view m_text;
    const Layout& m_layout;
    std::size_t m_contentEnd; // Blank lines after this are not worth a word.
    std::array<LineTally, static_cast<std::size_t>(Verdict::Row)> m_skipped;
    LineTally m_padded;
    std::set<std::string, std::less<>> m_summaryWordsInRows;
    Verdict m_previous = Verdict::Above;
    std::size_t m_lastRowLine = 0;
};

} // namespace lehr
