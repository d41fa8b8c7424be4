#pragma once

#include <QFont>
#include <QRectF>

#include <QStringList>
#include <limits>
#include <optional>
#include <vector>

class QPainter;

namespace lehr {

/// An interval of values; empty until it includes one.
struct Range {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    /// Values that are not finite are left out.
    void include(double value);
    /// Wider by this share at each end, and never empty or a single point.
    [[nodiscard]] Range padded(double share = 0.05) const;
    /// The stretch between two shares of it.
    [[nodiscard]] Range part(double from, double to) const { return {low + from * span(), low + to * span()}; }
    [[nodiscard]] double span() const { return high - low; }
};

/// A step of 1, 2 or 5 times a power of ten that cuts the span into at most `count` parts.
[[nodiscard]] double niceStep(double span, int count);
[[nodiscard]] std::vector<double> niceTicks(const Range& range, int count);

/// The values along one axis.
class AxisScale {
public:
    AxisScale(const Range& range) // NOLINT(google-explicit-constructor): most axes are just a range.
        : m_range(range)
    {
    }
    /// A padded scale that is logarithmic if the values are positive and far enough apart.
    [[nodiscard]] static AxisScale logarithmicIfWide(const Range& range, double padding = 0.06);

    /// For a column's values: logarithmic if its model is, and with dates for a time.
    [[nodiscard]] static AxisScale ofNumbers(const Range& range, bool isLog, bool isTime);
    /// Each level lies at its index.
    [[nodiscard]] static AxisScale ofLevels(QStringList levels);
    /// The stretch between two shares of it.
    [[nodiscard]] AxisScale part(double from, double to) const;
    /// From 0 at the low end to 1 at the high end. Values far outside come to lie just far enough out to be clipped.
    [[nodiscard]] double shareOf(double value) const;
    [[nodiscard]] double valueAt(double share) const;
    [[nodiscard]] std::vector<double> ticks(int most) const;
    [[nodiscard]] QString textOf(double tick) const;

private:
    Range m_range; // Of the logarithms, if m_isLog.
    bool m_isLog = false;
    bool m_hasDates = false;
    QStringList m_levels;
};

/// Lets a plot of very many dots skip those that would land on one already drawn. So no dot that can be seen is lost.
class DotCover {
public:
    DotCover(const QRectF& area, std::size_t dots);
    /// Whether to draw a dot here. It then counts as drawn.
    [[nodiscard]] bool admits(const QPointF& centre);

private:
    QRectF m_area;
    std::size_t m_columns = 0;
    std::vector<bool> m_cells; // Empty if the dots are few.
};

/// Axes for a plot that is drawn with QPainter.
class PlotAxes {
public:
    /// The plot fills `area`, with no room for labels.
    PlotAxes(const QRectF& area, const AxisScale& x, const AxisScale& y);
    /// The plot takes what its labels and titles leave of `bounds`. Without `y`, only x is labelled.
    [[nodiscard]] static PlotAxes labelled(const QRectF& bounds, const QFont& font, const AxisScale& x,
                                           const std::optional<AxisScale>& y, QString xTitle, QString yTitle = {});

    [[nodiscard]] const QRectF& area() const { return m_area; }

    [[nodiscard]] QPointF map(double x, double y) const;
    /// The values at a point.
    [[nodiscard]] QPointF unmap(const QPointF& point) const;

    /// For axes along which categories lie.
    void dropNumbers();

    /// The axes, their numbers and their titles.
    void draw(QPainter& painter) const;
    /// The same, with a line across the plot at each number of y, or of x if only that is labelled.
    void drawWithGrid(QPainter& painter) const;
    /// A line through values, broken wherever one is not finite and clipped to the area.
    void drawCurve(QPainter& painter, const std::vector<QPointF>& values) const;
    /// Fills the space between two lines through values, leaving out those that are not finite.
    void drawBand(QPainter& painter, const std::vector<QPointF>& lows, const std::vector<QPointF>& highs,
                  const QColor& fill) const;

private:
    QRectF m_area;
    AxisScale m_x;
    AxisScale m_y;
    QFont m_font;
    QString m_xTitle;
    QString m_yTitle;
    std::vector<double> m_xTicks;
    std::vector<double> m_yTicks;
    double m_numberWidth = 0;
};

} // namespace lehr
