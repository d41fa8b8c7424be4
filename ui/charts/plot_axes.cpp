#include "ui/charts/plot_axes.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int tickDigits = 6;

double widestTick(const QFontMetricsF& metrics, const std::vector<double>& ticks)
{
    double width = 0;
    for (const double tick : ticks)
        width = std::max(width, metrics.horizontalAdvance(formatNumber(tick, tickDigits)));
    return width;
}

} // namespace

void Range::include(double value)
{
    if (!std::isfinite(value))
        return;
    low = std::min(low, value);
    high = std::max(high, value);
}

Range Range::padded(double share) const
{
    if (!std::isfinite(span()))
        return {0, 1};
    const double margin = span() > 1e-12 * std::abs(high) ? share * span() : std::max(0.5, 0.1 * std::abs(high));
    return {low - margin, high + margin};
}

double niceStep(double span, int count)
{
    const double rough = span / std::max(count, 1);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough)
            return factor * power;
    }
    return 10 * power;
}

std::vector<double> niceTicks(const Range& range, int count)
{
    const double step = niceStep(range.span(), count);
    const double first = std::ceil(range.low / step);
    std::vector<double> ticks;
    for (int index = 0; index <= count && (first + index) * step <= range.high; ++index)
        ticks.push_back((first + index) * step);
    return ticks;
}

PlotAxes::PlotAxes(const QRectF& area, const Range& x, const Range& y)
    : m_area(area)
    , m_x(x)
    , m_y(y)
{
}

PlotAxes PlotAxes::labelled(const QRectF& bounds, const QFont& font, const Range& x, const Range& y, QString xTitle,
                            QString yTitle)
{
    PlotAxes axes(bounds, x, y);
    axes.m_font = scaledFont(font, 0.88);
    axes.m_xTitle = std::move(xTitle);
    axes.m_yTitle = std::move(yTitle);
    const QFontMetricsF metrics(axes.m_font);
    const double line = metrics.height();
    axes.m_yTicks = niceTicks(y, std::max(3, static_cast<int>(bounds.height() / 38)));
    axes.m_numberWidth = widestTick(metrics, axes.m_yTicks);
    axes.m_area.adjust(axes.m_numberWidth + line + 10, line / 2, -line, -2 * line - 4);
    const double tickRoom = widestTick(metrics, niceTicks(x, 6)) + 24;
    axes.m_xTicks = niceTicks(x, std::max(2, static_cast<int>(axes.m_area.width() / tickRoom)));
    if (axes.m_xTicks.size() < 2) // One number gives no scale.
        axes.m_xTicks = niceTicks(x, 4);
    return axes;
}

QPointF PlotAxes::map(double x, double y) const
{
    const auto share = [](double value, const Range& range) {
        return std::clamp((value - range.low) / range.span(), -10.0, 10.0);
    };
    return {m_area.left() + share(x, m_x) * m_area.width(), m_area.bottom() - share(y, m_y) * m_area.height()};
}

QPointF PlotAxes::unmap(const QPointF& point) const
{
    return {m_x.low + (point.x() - m_area.left()) / m_area.width() * m_x.span(),
            m_y.low + (m_area.bottom() - point.y()) / m_area.height() * m_y.span()};
}

void PlotAxes::draw(QPainter& painter) const
{
    const Theme colours = theme();
    const double line = QFontMetricsF(m_font).height();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(m_font);
    painter.setPen(colours.border);
    painter.drawPolyline(QPolygonF({m_area.topLeft(), m_area.bottomLeft(), m_area.bottomRight()}));
    painter.setPen(colours.muted);
    for (const double tick : m_xTicks) {
        painter.drawText(QRectF(map(tick, 0).x() - 60, m_area.bottom() + 3, 120, line), Qt::AlignCenter,
                         formatNumber(tick, tickDigits));
    }
    for (const double tick : m_yTicks) {
        painter.drawText(QRectF(m_area.left() - 126, map(0, tick).y() - line / 2, 120, line), Qt::AlignRight,
                         formatNumber(tick, tickDigits));
    }
    drawElided(painter, {m_area.left(), m_area.bottom() + line + 4, m_area.width(), line}, Qt::AlignHCenter, m_xTitle);
    painter.translate(m_area.left() - m_numberWidth - line - 10, m_area.bottom());
    painter.rotate(-90);
    drawElided(painter, {0, 0, m_area.height(), line}, Qt::AlignHCenter, m_yTitle);
    painter.restore();
}

void PlotAxes::drawCurve(QPainter& painter, const std::vector<QPointF>& values) const
{
    painter.save();
    painter.setClipRect(m_area);
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF piece;
    for (const QPointF& value : values) {
        if (std::isfinite(value.x()) && std::isfinite(value.y()))
            piece << map(value.x(), value.y());
        else
            painter.drawPolyline(std::exchange(piece, {}));
    }
    painter.drawPolyline(piece);
    painter.restore();
}

} // namespace lehr
