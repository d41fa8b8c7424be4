#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lehr {

/// Counts lines of one kind, and remembers the first few.
class LineTally {
public:
    void add(std::size_t line);

    [[nodiscard]] std::size_t count() const { return m_count; }
    /// "line 7", "lines 1 to 12, 20", "lines 3, 5, 7, 9, 11 and 40 more".
    [[nodiscard]] std::string text() const;

private:
    struct Run {
        std::size_t first;
        std::size_t last;
    };
    std::vector<Run> m_runs;
    std::size_t m_count = 0;
};

} // namespace lehr
