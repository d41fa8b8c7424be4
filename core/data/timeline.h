#pragma once

#include "core/data/encoding.h"

namespace lehr {

/// The order in which the rows of a log follow one another: series by series, and broken at each gap in time.
class Timeline {
public:
    /// Without a step in `lookback`, it finds the table's own. Throws InputError for rows out of order, repeated times
    /// and another step, naming the first such row.
    Timeline(const Table& table, const Lookback& lookback);

    /// Every row, with each series together.
    [[nodiscard]] const RowList& rows() const { return m_rows; }
    /// How many rows lead up to this one without a break.
    [[nodiscard]] std::size_t depth(std::size_t row) const { return m_depths[row]; }
    /// The lag must not be above the row's depth.
    [[nodiscard]] std::uint32_t earlier(std::size_t row, std::size_t lag) const { return m_rows[m_places[row] - lag]; }
    /// Every row, in order of time across all series.
    [[nodiscard]] RowList oldestFirst() const;
    /// For each row, whether the rows that it looks back at are all there, and none is marked in `isBad`.
    [[nodiscard]] std::vector<bool> hasHistory(const Lookback& lookback, const std::vector<bool>& isBad) const;

    [[nodiscard]] double step() const { return m_step; }
    [[nodiscard]] const Warnings& warnings() const { return m_warnings; }

private:
    void breakAtGaps(const Column& times);

    RowList m_rows;
    RowList m_places; // Of each row in m_rows.
    RowList m_depths;
    std::vector<double> m_times; // Empty without a column of times.
    double m_step = 0;
    Warnings m_warnings;
};

/// The lags, the horizon, and the columns of the series and the time, as the options and the table give them. It has no
/// sources yet. Throws InputError for options that do not go with lags.
[[nodiscard]] Lookback planLookback(const Table& table, const DataOptions& options);

} // namespace lehr
