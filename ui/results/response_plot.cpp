#include "ui/results/response_plot.h"

#include "core/data/column_units.h"
#include "core/insight/answers.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <ranges>

namespace lehr {

AxisScale axisOf(const WhatIfExplorer& explorer, std::size_t input)
{
    const Feature& feature = explorer.model().encoding.inputs[input];
    if (feature.isCategory()) {
        QStringList levels;
        std::ranges::transform(feature.levels, std::back_inserter(levels), levelLabel);
        return AxisScale::ofLevels(levels);
    }
    const auto [low, high] = explorer.endsOfAxis(input);
    return AxisScale::ofNumbers({low, high}, feature.isLog, feature.isTime);
}

ResponsePlot::ResponsePlot(QWidget* parent)
    : QWidget(parent)
{
    setMinimumHeight(8 * fontMetrics().height());
    setMaximumHeight(24 * fontMetrics().height());
    setMouseTracking(true);
}

void ResponsePlot::setResponse(Response response)
{
    m_response = std::move(response);
    announceMargins();
    update();
}

void ResponsePlot::paintTitled(QPainter& painter, const QRectF& bounds) const
{
    const Feature& input = encoding().inputs[m_response.input];
    const Feature& target = encoding().targets[m_response.target];
    paint(painter, PlotAxes::labelled(
                       bounds, scaledFont(font(), 0.88), axisOf(*m_response.explorer, m_response.input),
                       m_response.heights.padded(),
                       tr("%1, now %2").arg(toQString(nameWithUnit(input)), formatValue(input, m_response.present)),
                       target.isCategory() ? tr("probability") : toQString(nameWithUnit(target))));
}

void ResponsePlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (m_response.explorer)
        paint(painter, axes());
}

void ResponsePlot::resizeEvent(QResizeEvent* /*event*/)
{
    announceMargins();
}

void ResponsePlot::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_response.explorer)
        return;
    const double pointed = axes().unmap(event->position()).x();
    const std::size_t step = std::ranges::min(std::views::iota(std::size_t{0}, m_response.sweep.rows.size()), {},
                                              [&](std::size_t each) { return std::abs(valueAt(each) - pointed); });
    const double predicted = predictedValue(m_response.sweep.predictions, step, encoding().task, m_response.target);
    const QString text = tr("At %1: %2")
                             .arg(formatValue(encoding().inputs[m_response.input], valueAt(step)),
                                  formatValue(encoding().targets[m_response.target], predicted));
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), this);
}

PlotAxes ResponsePlot::axes() const
{
    const QFont small = scaledFont(font(), 0.82);
    // The input's name stands above the plot, so no line is kept for it below.
    return PlotAxes::labelled(QRectF(rect()).adjusted(0, 0, 0, QFontMetricsF(small).height()), small,
                              axisOf(*m_response.explorer, m_response.input), m_response.heights.padded(), {});
}

void ResponsePlot::announceMargins()
{
    if (!m_response.explorer)
        return;
    const PlotAxes plane = axes();
    emit marginsChanged(qRound(plane.map(valueAt(0), 0).x()),
                        width() - qRound(plane.map(valueAt(m_response.sweep.rows.size() - 1), 0).x()));
}

void ResponsePlot::paint(QPainter& painter, const PlotAxes& plane) const
{
    using Ground = WhatIf::Ground;
    const Theme colours = theme();
    const QRectF& area = plane.area();
    const std::vector<Ground>& grounds = m_response.sweep.grounds;
    const auto edgeBefore = [&](std::size_t step) {
        return std::round(step == 0 ? area.left()
                          : step == grounds.size()
                              ? area.right()
                              : (plane.map(valueAt(step - 1), 0).x() + plane.map(valueAt(step), 0).x()) / 2);
    };
    painter.save();
    for (std::size_t step = 0; step < grounds.size(); ++step) {
        if (grounds[step] >= Ground::FarFromRows)
            painter.fillRect(
                QRectF(QPointF(edgeBefore(step), area.top()), QPointF(edgeBefore(step + 1), area.bottom())),
                grounds[step] == Ground::OutsideRange ? mix(colours.card, colours.warm, 0.16)
                                                      : mix(colours.card, colours.border, 0.8));
    }
    plane.drawWithGrid(painter);
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(font(), 0.82));
    painter.setPen(QPen(colours.muted, 1, Qt::DashLine));
    const double present = plane.map(m_response.present, 0).x();
    painter.drawLine(QLineF(present, area.top(), present, area.bottom()));
    painter.setPen(QPen(colours.muted, 1.5));
    for (const double level :
         m_response.explorer->model().domain->inputs[m_response.input].levels) // All that was measured.
        painter.drawLine(QLineF(0, 0, 0, -5).translated(plane.map(level, 0).x(), area.bottom()));
    for (int series = 0; series < std::max(encoding().targets[m_response.target].levelCount(), 1); ++series)
        paintCurve(painter, plane, series);
    painter.restore();
}

void ResponsePlot::paintCurve(QPainter& painter, const PlotAxes& plane, int series) const
{
    const Predictions& predictions = m_response.sweep.predictions;
    const Feature& target = encoding().targets[m_response.target];
    const bool hasLevels = encoding().inputs[m_response.input].isCategory();
    const QColor colour = theme().series(series);
    std::vector<QPointF> points;
    std::vector<QPointF> lows;
    std::vector<QPointF> highs;
    Range leading; // Where this class is the likeliest by far.
    for (std::size_t step = 0; step < predictions.rowCount(); ++step) {
        if (points.emplace_back(valueAt(step), predictions.row(step)[m_response.target + series]).y() > 0.8)
            leading.include(plane.map(valueAt(step), 0).x());
        if (predictions.ends) {
            lows.emplace_back(valueAt(step), predictions.endsOf(step, m_response.target).first);
            highs.emplace_back(valueAt(step), predictions.endsOf(step, m_response.target).second);
        }
    }
    plane.drawBand(painter, lows, highs, faded(colour, 0.18));
    painter.setPen(hasLevels ? QPen(colour, 1, Qt::DotLine) : QPen(colour, 1.8));
    plane.drawCurve(painter, points);
    if (target.isCategory() && leading.low <= leading.high) {
        const QRectF line((leading.low + leading.high) / 2 - 60, plane.map(0, 0.78).y(), 120,
                          1.2 * fontMetrics().height());
        drawElided(painter, line.intersected(plane.area()), Qt::AlignHCenter, levelLabel(target.levels[series]));
    }
    painter.setPen(QPen(colour, 7, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF& point : points) {
        if (hasLevels && qIsFinite(point.y()))
            painter.drawPoint(plane.map(point.x(), point.y()));
    }
}

} // namespace lehr
