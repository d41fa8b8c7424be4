#pragma once

#include "core/data/encoding.h"
#include "core/data/table.h"
#include "core/data/timeline.h"

#include <map>
#include <string>
#include <vector>

namespace lehr {

/// A feature joined to the column that supplies it, which need not be of the type or spelling it was trained on.
/// Both must outlive it.
class BoundFeature {
public:
    /// Throws InputError if the feature is a number and the column holds none.
    BoundFeature(const Feature& feature, const Column& column);

    /// The same column, as another feature that reads it so many rows earlier. The timeline must outlive it.
    [[nodiscard]] BoundFeature lagged(const Feature& feature, const Timeline& timeline, int lag) const;

    [[nodiscard]] const Feature& feature() const { return *m_feature; }
    [[nodiscard]] const Column& column() const { return *m_column; }

    /// For a number: the row's value in the column's own units; NaN if it is missing.
    [[nodiscard]] double number(std::size_t row) const;
    /// For a category: the index of the row's level; -1 if training never saw it.
    [[nodiscard]] int level(std::size_t row) const;
    [[nodiscard]] bool isMissing(std::size_t row) const;

    /// The row of the column that a row's value stands in. It must have that much history.
    [[nodiscard]] std::size_t cellOf(std::size_t row) const
    {
        return m_lag == 0 ? row : m_timeline->earlier(row, m_lag);
    }

private:
    [[nodiscard]] bool reachesBack(std::size_t row) const { return m_lag == 0 || m_timeline->depth(row) >= m_lag; }

    const Feature* m_feature;
    const Column* m_column;
    std::vector<double> m_labelNumbers;
    std::map<double, int> m_levels; // By the column's key.
    const Timeline* m_timeline = nullptr;
    std::size_t m_lag = 0;
};

} // namespace lehr
