#include "core/io/table/line_tally.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lehr {

void LineTally::add(std::size_t line)
{
    constexpr std::size_t namedRuns = 5;
    if (!m_runs.empty() && m_runs.back().last == line)
        return;
    ++m_count;
    if (!m_runs.empty() && m_runs.back().last + 1 == line)
        m_runs.back().last = line;
    else if (m_runs.size() < namedRuns)
        m_runs.push_back({line, line});
}

std::string LineTally::text() const
{
    std::vector<std::string> parts;
    std::size_t named = 0;
    for (const auto& [first, last] : m_runs) {
        parts.push_back(first == last ? fmt::to_string(first) : fmt::format("{} to {}", first, last));
        named += last - first + 1;
    }
    return fmt::format("{} {}{}", m_count == 1 ? "line" : "lines", fmt::join(parts, ", "),
                       named < m_count ? fmt::format(" and {} more", m_count - named) : "");
}

} // namespace lehr
