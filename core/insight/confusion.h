#pragma once

#include "core/insight/answers.h"

#include <map>
#include <utility>

namespace lehr {

/// How often each class is taken for each other.
class Confusion {
public:
    using Cells = std::map<std::pair<int, int>, std::size_t>;

    explicit Confusion(std::size_t classCount);

    void add(const Answer& answer);

    /// By measured and predicted class, without those that are 0.
    [[nodiscard]] const Cells& cells() const { return m_cells; }
    [[nodiscard]] std::size_t count(int measured, int predicted) const;
    /// The rows that really are of this class.
    [[nodiscard]] std::size_t rows(int level) const { return m_measured[level]; }
    /// Of the rows given this class, the share that have it. NaN if none was given it.
    [[nodiscard]] double precision(int level) const;
    /// Of the rows that have this class, the share that were given it. NaN if none has it.
    [[nodiscard]] double recall(int level) const;

private:
    Cells m_cells;
    std::vector<std::size_t> m_measured;
    std::vector<std::size_t> m_predicted;
};

} // namespace lehr
