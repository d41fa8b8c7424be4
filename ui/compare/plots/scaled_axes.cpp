#include "ui/compare/plots/scaled_axes.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

QString axisNumber(double value)
{
    if (value != 0 && std::abs(value) < 1e-3)
        return QString::number(value, 'e', 2).remove(".00").replace("0e", "e").replace("e-0", "e-");
    return formatNumber(value);
}

} // namespace

AxisScale::AxisScale(const Range& range, bool mayBeLog, double padding)
    : m_isLog(mayBeLog && range.low > 0 && range.high > 4 * range.low)
    , m_range((m_isLog ? Range{std::log10(range.low), std::log10(range.high)} : range).padded(padding))
{
}

double AxisScale::shareOf(double value) const
{
    const double scaled = m_isLog ? std::log10(std::max(value, 1e-300)) : value;
    return std::clamp((scaled - m_range.low) / m_range.span(), -10.0, 10.0);
}

std::vector<double> AxisScale::ticks(int most) const
{
    if (!m_isLog)
        return niceTicks(m_range, most);
    const int stride = static_cast<int>(std::ceil(m_range.span() / most));
    const std::vector<double> factors = 3 * m_range.span() <= most || m_range.span() < 1.2 ? std::vector{1.0, 2.0, 5.0}
                                        : m_range.span() < 2                               ? std::vector{1.0, 3.0}
                                                                                           : std::vector{1.0};
    std::vector<double> ticks;
    for (int power = static_cast<int>(std::floor(m_range.low)); power <= m_range.high; ++power) {
        for (const double factor : factors) {
            const double tick = factor * std::pow(10, power);
            if (power % stride == 0 && shareOf(tick) >= 0 && shareOf(tick) <= 1)
                ticks.push_back(tick);
        }
    }
    return ticks;
}

void ScaledAxes::drawX(QPainter& painter, const QRectF& area, const AxisScale& x, const QString& title, bool hasGrid)
{
    const double line = QFontMetricsF(painter.font()).height();
    for (const double tick : x.ticks(std::max(4, static_cast<int>(area.width() / 45)))) {
        const double at = std::round(area.left() + x.shareOf(tick) * area.width());
        if (hasGrid)
            painter.fillRect(QRectF(at, area.top(), 1, area.height()), theme().track);
        painter.setPen(theme().muted);
        painter.drawText(QRectF(at - 50, area.bottom() + 3, 100, line), Qt::AlignCenter, axisNumber(tick));
    }
    drawElided(painter, {area.left(), area.bottom() + line + 3, area.width(), line}, Qt::AlignHCenter, title);
}

ScaledAxes ScaledAxes::draw(QPainter& painter, const QRectF& bounds, const AxisScale& x, const AxisScale& y,
                            const QString& xTitle)
{
    const QFontMetricsF metrics(painter.font());
    const double line = metrics.height();
    const std::vector<double> ticks = y.ticks(std::max(5, static_cast<int>(bounds.height() / 36)));
    double width = 0;
    for (const double tick : ticks)
        width = std::max(width, metrics.horizontalAdvance(axisNumber(tick)));
    const ScaledAxes axes{bounds.adjusted(width + 7, line / 2, -line, -2 * line - 3), x, y};
    painter.setPen(theme().muted);
    for (const double tick : ticks) {
        const double at = std::round(axes.map(1, tick).y());
        painter.fillRect(QRectF(axes.area.left(), at, axes.area.width(), 1),
                         tick == 0 ? theme().border : theme().track);
        painter.drawText(QRectF(bounds.left(), at - line / 2, width + 1, line), Qt::AlignRight, axisNumber(tick));
    }
    drawX(painter, axes.area, x, xTitle, false);
    return axes;
}

QPointF ScaledAxes::map(double xValue, double yValue) const
{
    return {area.left() + x.shareOf(xValue) * area.width(), area.bottom() - y.shareOf(yValue) * area.height()};
}

} // namespace lehr
