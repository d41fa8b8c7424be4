#pragma once

#include "core/model/run.h"

namespace lehr {

/// A run's points, thinned evenly as it grows, so that an hour takes no more memory than a second.
class History {
public:
    void add(const HistoryPoint& point)
    {
        constexpr std::size_t limit = 4000;
        if (m_points.size() >= limit) {
            for (std::size_t index = 0; index < limit / 2; ++index)
                m_points[index] = m_points[2 * index + 1];
            m_points.resize(limit / 2);
            m_stride *= 2;
        }
        // The last point stands in for its whole stride.
        if (m_seen++ % m_stride == 0 || m_points.empty())
            m_points.push_back(point);
        else
            m_points.back() = point;
    }

    [[nodiscard]] const std::vector<HistoryPoint>& points() const { return m_points; }

private:
    std::vector<HistoryPoint> m_points;
    std::size_t m_seen = 0;
    std::size_t m_stride = 1;
};

} // namespace lehr
