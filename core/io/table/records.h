#pragma once

#include "core/data/table.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

constexpr std::size_t maximumFieldBytes = 1 << 20;

/// The start of a line.
struct TextPosition {
    std::size_t offset = 0;
    std::size_t line = 1;
};

/// Walks through text a record at a time. A record is a line, or several where a properly quoted field spans them:
/// a stray quote spoils its own line and no other.
class RecordCursor {
public:
    /// A space as `separator` stands for runs of blanks.
    RecordCursor(std::string_view text, char separator, TextPosition start = {});

    /// False at the end of the text.
    bool next();
    void moveTo(TextPosition start) { m_next = start; }

    /// Trimmed, unquoted, and valid until next(). Splitting stops soon after maximumColumns.
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return m_fields; }
    /// The number of fields, without the empty ones at the end.
    [[nodiscard]] std::size_t filledWidth() const;
    [[nodiscard]] std::string_view raw() const { return m_raw; }
    [[nodiscard]] TextPosition position() const { return m_position; }
    [[nodiscard]] TextPosition nextPosition() const { return m_next; }
    [[nodiscard]] bool lacksLineEnd() const { return m_next.offset > m_text.size(); }

private:
    [[nodiscard]] bool isSeparator(char c) const { return c == m_separator || (m_separator == ' ' && c == '\t'); }
    [[nodiscard]] std::size_t closingQuote(std::size_t opening) const;
    [[nodiscard]] std::size_t quotedRecordEnd() const;
    void trimFields();
    void splitPlain();
    [[nodiscard]] bool splitSimplyQuoted();
    void splitBlanks();
    void splitQuoted();

    std::string_view m_text;
    char m_separator;
    TextPosition m_position;
    TextPosition m_next;
    std::string_view m_raw;
    std::vector<std::string_view> m_fields;
    std::string m_unquoted;
};

/// Adds a line that a RecordCursor splits into these fields. The separator is not a space.
void appendRecord(std::string& text, std::span<const std::string_view> fields, char separator);

} // namespace lehr
