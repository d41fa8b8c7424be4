#include "core/io/table/records.h"

#include "core/data/text.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>

namespace lehr {

RecordCursor::RecordCursor(std::string_view text, char separator, TextPosition start)
    : m_text(text)
    , m_separator(separator)
    , m_next(start)
{
}

bool RecordCursor::next()
{
    if (m_next.offset >= m_text.size())
        return false;
    m_position = m_next;
    m_fields.clear();
    const std::string_view rest = m_text.substr(m_position.offset);
    m_raw = rest.substr(0, rest.find('\n'));

    const bool hasQuote = m_raw.find('"') != std::string_view::npos;
    if (!hasQuote || m_separator == ' ' || !splitSimplyQuoted()) {
        m_fields.clear();
        if (const std::size_t end = hasQuote ? quotedRecordEnd() : std::string_view::npos;
            end != std::string_view::npos) {
            m_raw = rest.substr(0, end - m_position.offset);
            m_next.line += std::ranges::count(m_raw, '\n');
            splitQuoted();
        } else if (m_separator == ' ') {
            splitBlanks();
        } else {
            splitPlain();
        }
    }
    m_next = {m_position.offset + m_raw.size() + 1, m_next.line + 1};
    return true;
}

std::size_t RecordCursor::filledWidth() const
{
    std::size_t width = m_fields.size();
    while (width > 0 && m_fields[width - 1].empty())
        --width;
    return width;
}

/// The quote that ends a field, which a separator or a line end must follow; npos if there is none.
std::size_t RecordCursor::closingQuote(std::size_t opening) const
{
    bool spansLines = false;
    bool hasLoneQuote = false; // As in "a 5" disk", which is forgiven within one line.
    for (std::size_t at = opening + 1; at < m_text.size(); ++at) {
        spansLines |= m_text[at] == '\n';
        if (spansLines && hasLoneQuote)
            break;
        if (m_text[at] != '"')
            continue;
        std::size_t after = at + 1;
        if (after < m_text.size() && m_text[after] == '"') {
            ++at;
            continue;
        }
        while (after < m_text.size() && !isSeparator(m_text[after]) && (m_text[after] == ' ' || m_text[after] == '\r'))
            ++after;
        if (after == m_text.size() || m_text[after] == '\n' || isSeparator(m_text[after]))
            return at;
        hasLoneQuote = true;
    }
    return std::string_view::npos;
}

/// npos if a quote is never closed.
std::size_t RecordCursor::quotedRecordEnd() const
{
    bool atFieldStart = true;
    std::size_t at = m_position.offset;
    for (; at < m_text.size() && m_text[at] != '\n'; ++at) {
        const char c = m_text[at];
        if (c == '"' && atFieldStart) {
            at = closingQuote(at);
            if (at == std::string_view::npos)
                break;
        }
        atFieldStart = isSeparator(c) || (atFieldStart && (c == ' ' || c == '\t'));
    }
    return at;
}

void RecordCursor::splitPlain()
{
    // Separators are noted without a branch, which fields of uneven length would keep mispredicting.
    std::array<std::uint8_t, 256> ends;
    const char separator = m_separator;
    const char* start = m_raw.data();
    for (std::size_t offset = 0; offset < m_raw.size() && m_fields.size() <= maximumColumns; offset += ends.size()) {
        const std::string_view block = m_raw.substr(offset, ends.size());
        std::size_t count = 0;
        for (std::size_t at = 0; at < block.size(); ++at) {
            ends[count] = static_cast<std::uint8_t>(at);
            count += block[at] == separator ? 1 : 0;
        }
        for (const std::uint8_t end : std::span(ends).first(count)) {
            m_fields.emplace_back(start, block.data() + end);
            start = block.data() + end + 1;
        }
    }
    m_fields.emplace_back(start, m_raw.data() + m_raw.size());
    trimFields();
}

void RecordCursor::trimFields()
{
    for (std::string_view& field : m_fields) {
        if (!field.empty() && (field.front() <= ' ' || field.back() <= ' '))
            field = trimmed(field);
    }
}

/// Quotes that only wrap whole fields need no copying. False if the line has others.
bool RecordCursor::splitSimplyQuoted()
{
    const std::string_view line = m_raw.substr(0, m_raw.size() - (m_raw.ends_with('\r') ? 1 : 0));
    for (std::size_t start = 0; start <= line.size() && m_fields.size() <= maximumColumns;) {
        const bool isQuoted = start < line.size() && line[start] == '"';
        const std::size_t end =
            isQuoted ? line.find('"', start + 1) : std::min(line.find(m_separator, start), line.size());
        if (isQuoted && (end == std::string_view::npos || (end + 1 < line.size() && line[end + 1] != m_separator)))
            return false;
        m_fields.emplace_back(line.data() + start + (isQuoted ? 1 : 0), line.data() + end);
        start = end + (isQuoted ? 2 : 1);
    }
    trimFields();
    return std::ranges::none_of(m_fields, [](std::string_view field) { return field.starts_with('"'); });
}

void RecordCursor::splitBlanks()
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    for (auto start = std::ranges::find_if_not(m_raw, isBlank);
         start != m_raw.end() && m_fields.size() <= maximumColumns;) {
        const auto end = std::find_if(start, m_raw.end(), isBlank);
        const std::string_view field(start, end);
        if ((field.starts_with('!') || field == "#" || field.starts_with("//")) && !m_fields.empty()
            && labelNumber(m_fields.back()))
            break; // A comment ends the line.
        m_fields.push_back(field);
        start = std::find_if_not(end, m_raw.end(), isBlank);
    }
}

void RecordCursor::splitQuoted()
{
    csv_parser parser{};
    csv_init(&parser, CSV_EMPTY_IS_NULL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(m_separator));
    csv_set_blk_size(&parser, std::max<std::size_t>(m_raw.size(), 64));

    // With this much room neither grows inside the callback, so it cannot throw and the fields stay valid.
    m_unquoted.clear();
    m_unquoted.reserve(m_raw.size());
    m_fields.reserve(std::min(m_raw.size(), maximumColumns) + 1);
    const auto onField = [](void* data, std::size_t size, void* context) {
        auto& self = *static_cast<RecordCursor*>(context);
        if ((!data && self.m_separator == ' ') || self.m_fields.size() > maximumColumns)
            return;
        const std::size_t start = self.m_unquoted.size();
        if (data)
            self.m_unquoted.append(static_cast<const char*>(data), size);
        self.m_fields.push_back(trimmed(std::string_view(self.m_unquoted).substr(start)));
    };

    std::string spaced;
    if (m_separator == ' ')
        std::ranges::replace_copy(m_raw, std::back_inserter(spaced), '\t', ' ');
    const std::string_view record = m_separator == ' ' ? spaced : m_raw;
    if (csv_parse(&parser, record.data(), record.size(), onField, nullptr, this) != record.size())
        throw std::bad_alloc();
    csv_fini(&parser, onField, nullptr, this);
}

void appendRecord(std::string& text, std::span<const std::string_view> fields, char separator)
{
    const std::array special{separator, '"', '\n'};
    for (const std::string_view& field : fields) {
        text.append(&field == fields.data() ? 0 : 1, separator);
        if (field.find_first_of(special.data(), 0, special.size()) == std::string_view::npos) {
            text.append(field);
            continue;
        }
        const std::size_t start = text.size();
        text.resize(start + csv_write(nullptr, 0, field.data(), field.size()));
        csv_write(text.data() + start, text.size() - start, field.data(), field.size());
    }
    text += '\n';
}

} // namespace lehr
