#pragma once

#include "ui/charts/plot_axes.h"

#include <QString>

namespace lehr {

/// One axis's values. It is logarithmic if that was asked for and the values are positive and far enough apart.
class AxisScale {
public:
    explicit AxisScale(const Range& range, bool mayBeLog = false, double padding = 0.06);

    /// From 0 at the low end to 1 at the high end.
    [[nodiscard]] double shareOf(double value) const;
    [[nodiscard]] std::vector<double> ticks(int most) const;

private:
    bool m_isLog;
    Range m_range; // Of the logarithms, if m_isLog.
};

/// Axes with a grid, either of which may be logarithmic.
struct ScaledAxes {
    /// Draws the grid, its numbers and the title of x, and gives the axes that fill the rest of `bounds`.
    [[nodiscard]] static ScaledAxes draw(QPainter& painter, const QRectF& bounds, const AxisScale& x,
                                         const AxisScale& y, const QString& xTitle);
    /// Only x, with upright grid lines.
    static void drawX(QPainter& painter, const QRectF& area, const AxisScale& x, const QString& title, bool hasGrid);

    [[nodiscard]] QPointF map(double xValue, double yValue) const;

    QRectF area;
    AxisScale x;
    AxisScale y;
};

} // namespace lehr
