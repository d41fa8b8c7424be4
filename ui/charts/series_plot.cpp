#include "ui/charts/series_plot.h"

#include "ui/charts/chart_navigator.h"
#include "ui/common/text.h"

#include <QPainter>

#include <cmath>
#include <ranges>

namespace lehr {

namespace {

bool isFinite(const QPointF& point)
{
    return std::isfinite(point.x() + point.y());
}

void drawBrokenLine(QPainter& painter, const PlotAxes& axes, const std::vector<QPointF>& points)
{
    QList<QLineF> lines;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const auto [from, to] = std::pair(points[index - 1], points[index]);
        if (isFinite(from) && isFinite(to))
            lines << QLineF(axes.map(from.x(), from.y()), axes.map(to.x(), to.y()));
    }
    painter.drawLines(lines);
}

} // namespace

SeriesPlot::SeriesPlot(const QString& accessibleName, QWidget* parent)
    : PlotWidget(accessibleName, parent)
{
    setMinimumSize(150, 110);
    connect(&navigator(), &ChartNavigator::clicked, this, [this](const QPointF& position) {
        if (!axes() || m_content.series.empty())
            return;
        const std::vector<QPointF>& dots = m_content.series.front().points;
        const auto distance = [&](const QPointF& dot) {
            return QLineF(axes()->map(dot.x(), dot.y()), position).length();
        };
        if (const auto nearest = std::ranges::min_element(dots, {}, distance);
            nearest != dots.end() && distance(*nearest) < 2 * pickDistance)
            emit dotClicked(static_cast<int>(nearest - dots.begin()));
    });
}

void SeriesPlot::setContent(Content content)
{
    m_content = std::move(content);
    for (Series& series : m_content.series)
        std::erase_if(series.points, [&](const QPointF& point) { return !series.isLine && !isFinite(point); });
    navigator().showAll();
    update();
}

void SeriesPlot::paintPlot(QPainter& painter)
{
    if (m_content.series.empty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_content.emptyText);
        return;
    }
    Range x;
    Range y;
    for (const Series& series : m_content.series) {
        for (const QPointF& point : series.points) {
            x.include(point.x());
            y.include(point.y());
        }
    }
    const double half = m_content.barWidth / 2;
    drawAxes(painter,
             m_content.xLevels.isEmpty() ? AxisScale::ofNumbers(x.padded(), false, m_content.xIsTime)
                                         : AxisScale::ofLevels(m_content.xLevels),
             half > 0 ? Range{0, y.padded().high} : y.padded(), m_content.xTitle, m_content.yTitle);

    const Theme colours = theme();
    const double zero = axes()->map(0, 0).y();
    painter.setPen(QPen(colours.muted, 1, Qt::DashLine));
    if (half == 0 && m_content.marksZero)
        painter.drawLine(QLineF(axes()->area().left(), zero, axes()->area().right(), zero));

    const std::size_t dots = m_content.series.front().points.size();
    const double radius = dots > 500 ? 1.8 : dots > 25 ? 2.4 : 4;
    for (const Series& series : m_content.series) {
        if (series.isLine) {
            painter.setPen(QPen(colours.colour(series.tone), 1.3));
            drawBrokenLine(painter, *axes(), series.points);
            continue;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(colours.colour(series.tone), series.points.size() == 1 ? 1 : 0.55));
        DotCover cover(axes()->area(), series.points.size());
        for (const QPointF& point : series.points) {
            if (half > 0)
                painter.drawRect(
                    QRectF(axes()->map(point.x() - 0.9 * half, point.y()), axes()->map(point.x() + 0.9 * half, 0)));
            else if (const QPointF centre = axes()->map(point.x(), point.y()); cover.admits(centre))
                painter.drawEllipse(centre, radius, radius);
        }
    }
}

QString SeriesPlot::readout(const QPointF& position) const
{
    QStringList lines;
    for (const Series& series : m_content.series) {
        const QPointF* found = nullptr;
        double nearest = pickDistance;
        for (const QPointF& point : series.points) {
            const QPointF offset = axes()->map(point.x(), point.y()) - position;
            const double distance = std::hypot(offset.x(), m_content.barWidth > 0 ? 0 : offset.y());
            if (distance < nearest) {
                nearest = distance;
                found = &point;
            }
        }
        if (found) {
            lines << tr("%1: %2 %3, %4 %5")
                         .arg(
                             series.rows.empty()
                                 ? series.name
                                 : tr("Row %1, %2").arg(series.rows[found - series.points.data()] + 1).arg(series.name),
                             m_content.xTitle,
                             m_content.xIsTime ? toQString(timeText(found->x()))
                                               : m_content.xLevels.value(qRound(std::clamp(found->x(), -1.0, 1e9)),
                                                                         formatNumber(found->x())),
                             m_content.yTitle, formatNumber(found->y()));
        }
    }
    return lines.isEmpty() ? PlotWidget::readout(position) : lines.join('\n');
}

TextTable SeriesPlot::values() const
{
    TextTable table{{tr("series"), m_content.xTitle, m_content.yTitle}};
    for (const Series& series : m_content.series) {
        for (const QPointF& point : series.points | std::views::filter(isFinite))
            table.rows << QStringList{series.name, exactNumber(point.x()), exactNumber(point.y())};
    }
    return table;
}

void SeriesPlot::visitRows(const RowVisitor& visit) const
{
    for (const Series& series : m_content.series) {
        for (std::size_t index = 0; index < series.rows.size(); ++index)
            visit(series.rows[index], axes()->map(series.points[index].x(), series.points[index].y()));
    }
}

} // namespace lehr
