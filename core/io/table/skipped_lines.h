#pragma once

#include "core/io/table/layout.h"
#include "core/io/table/line_tally.h"

#include <array>
#include <string_view>
#include <vector>

namespace lehr {

/// What a line of a file is. Those before Unusable are no rows.
enum class LineKind {
    Above,
    Empty,
    Comment,
    Units,
    Header,
    Text,
    Summary,
    TooLong,
    TooShort,
    Cut,
    Below,
    Unusable,
    Row
};

/// The account of every line that is not a proper row.
class SkippedLines {
public:
    struct Line {
        LineKind kind;
        std::size_t number;
        std::string_view text;
    };

    void add(const Line& line);
    void addPadded(std::size_t line) { m_padded.add(line); }

    [[nodiscard]] std::size_t count(LineKind kind) const { return m_tallies[static_cast<std::size_t>(kind)].count(); }
    [[nodiscard]] bool hasPadded() const { return m_padded.count() > 0; }
    /// The first many thousands, without empty ones.
    [[nodiscard]] const std::vector<Line>& lines() const { return m_lines; }

    /// The fields of the line of units, one a column. They are empty without such a line.
    [[nodiscard]] std::vector<std::string> units(const Layout& layout) const;
    /// A sentence for each kind.
    [[nodiscard]] std::vector<std::string> warnings(const Layout& layout) const;

private:
    std::array<LineTally, static_cast<std::size_t>(LineKind::Row)> m_tallies;
    LineTally m_padded; // Rows whose last fields are absent.
    std::vector<Line> m_lines;
};

} // namespace lehr
