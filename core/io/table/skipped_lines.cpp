#include "core/io/table/skipped_lines.h"

#include "core/data/text.h"

#include <fmt/format.h>

namespace lehr {

void SkippedLines::add(const Line& line)
{
    constexpr std::size_t mostLines = 200'000;
    m_tallies[static_cast<std::size_t>(line.kind)].add(line.number);
    if (m_lines.size() < mostLines && line.kind != LineKind::Empty && !trimmed(line.text).empty())
        m_lines.push_back({line.kind, line.number, trimmed(line.text)});
}

std::vector<std::string> SkippedLines::units(const Layout& layout) const
{
    const auto line = std::ranges::find(m_lines, LineKind::Units, &Line::kind);
    RecordCursor record(line == m_lines.end() ? "" : line->text, layout.shape.separator);
    if (record.next() && record.fields().size() == layout.names.size())
        return {record.fields().begin(), record.fields().end()};
    return std::vector<std::string>(layout.names.size());
}

std::vector<std::string> SkippedLines::warnings(const Layout& layout) const
{
    const std::string width = counted(layout.shape.filledWidth, "field");
    const std::array<std::string, static_cast<std::size_t>(LineKind::Unusable)> reasons{
        layout.headerLine > 0 ? "above the header" : "above the table",
        "without content",
        "of comment",
        "of units under the header",
        "repeating the header",
        "of text",
        "of totals",
        "with more than " + counted(layout.names.size(), "field"),
        "with fewer than " + width,
        "at the end, half written",
        "of what seems to be another table",
    };
    std::vector<std::string> sentences;
    for (std::size_t index = 0; index < reasons.size(); ++index) {
        if (const LineTally& lines = m_tallies[index]; lines.count() > 0)
            sentences.push_back(
                fmt::format("Skipped {} {} ({}).", counted(lines.count(), "line"), reasons[index], lines.text()));
    }
    if (const LineTally& lines = m_tallies.back(); lines.count() > 0) {
        sentences.push_back(
            fmt::format("There is no prediction for {} whose fields are empty, too many, too few or not "
                        "numbers ({}).",
                        counted(lines.count(), "row"), lines.text()));
    }
    if (hasPadded()) {
        sentences.push_back(fmt::format("In {} with fewer than {}, the last columns were taken as missing ({}).",
                                        counted(m_padded.count(), "row"), width, m_padded.text()));
    }
    return sentences;
}

} // namespace lehr
