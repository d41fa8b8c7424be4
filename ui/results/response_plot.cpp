#include "ui/results/response_plot.h"

#include "core/insight/answers.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace lehr {

ResponsePlot::ResponsePlot(QWidget* parent)
    : QWidget(parent)
{
    setMinimumHeight(3 * fontMetrics().height());
    setMaximumHeight(14 * fontMetrics().height());
    setMouseTracking(true);
}

void ResponsePlot::setResponse(Response response)
{
    m_response = std::move(response);
    update();
}

void ResponsePlot::paintEvent(QPaintEvent* /*event*/)
{
    const WhatIf& sweep = m_response.sweep;
    if (sweep.rows.empty())
        return;
    QPainter painter(this);
    const Theme colours = theme();
    const PlotAxes plane = axes();
    for (int step = 0; const WhatIf::Ground ground : sweep.grounds) {
        const int left = qRound(plane.map(step - 0.5, 0).x());
        const int right = qRound(plane.map(++step - 0.5, 0).x());
        const QColor fill =
            ground == WhatIf::Ground::OutsideRange ? mix(colours.card, colours.warm, 0.16)
            : ground == WhatIf::Ground::FarFromRows
                ? colours.border
                : mix(colours.card, colours.track, ground == WhatIf::Ground::BetweenLevels ? 0.8 : 0.25);
        painter.fillRect(left, 0, right - left, height(), fill);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(font(), 0.8));
    painter.setPen(QPen(colours.muted, 1, Qt::DashLine));
    const double present = plane.area().left() + m_response.place * plane.area().width();
    painter.drawLine(QLineF(present, 0, present, height()));
    if (!m_response.target.isCategory()) {
        painter.drawText(rect().adjusted(2, 0, 0, 0), Qt::AlignTop, formatNumber(m_response.heights.high, 3));
        painter.drawText(rect().adjusted(2, 0, 0, 0), Qt::AlignBottom, formatNumber(m_response.heights.low, 3));
    }
    for (int series = 0; series < (m_response.target.isCategory() ? m_response.target.width() : 1); ++series)
        paintCurve(painter, series);
}

void ResponsePlot::mouseMoveEvent(QMouseEvent* event)
{
    const WhatIf& sweep = m_response.sweep;
    const int step = qRound(axes().unmap(event->position()).x());
    if (step < 0 || step >= std::ssize(sweep.rows))
        return;
    const Task task = m_response.target.isCategory() ? Task::Classification : Task::Regression;
    const QString text =
        tr("At %1: %2")
            .arg(formatValue(m_response.input, sweep.rows[step][m_response.inputIndex]),
                 formatValue(m_response.target, predictedValue(sweep.predictions, step, task, m_response.firstOutput)));
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), this);
}

PlotAxes ResponsePlot::axes() const
{
    constexpr int handleRadius = 7; // So that the plot lines up with the slider beneath it.
    const double last = std::max(static_cast<double>(m_response.sweep.rows.size()) - 1, 1.0);
    return {rect().adjusted(handleRadius, 0, -handleRadius, 0), Range{0, last}, m_response.heights.padded(0.1)};
}

void ResponsePlot::paintCurve(QPainter& painter, int series) const
{
    const WhatIf& sweep = m_response.sweep;
    const PlotAxes plane = axes();
    const QColor colour = theme().series(series);
    std::vector<QPointF> points;
    Range leading; // Where this class is the likeliest by far.
    for (std::size_t step = 0; step < sweep.rows.size(); ++step) {
        const QPointF& point = points.emplace_back(static_cast<double>(step),
                                                   sweep.predictions.row(step)[m_response.firstOutput + series]);
        if (point.y() > 0.8)
            leading.include(plane.map(point.x(), 0).x());
    }
    std::vector<QPointF> lows;
    std::vector<QPointF> highs;
    for (std::size_t step = 0; sweep.predictions.ends && step < sweep.rows.size(); ++step) {
        lows.emplace_back(static_cast<double>(step), sweep.predictions.endsOf(step, m_response.firstOutput).first);
        highs.emplace_back(static_cast<double>(step), sweep.predictions.endsOf(step, m_response.firstOutput).second);
    }
    plane.drawBand(painter, lows, highs, faded(colour, 0.18));
    painter.setPen(m_response.input.isCategory() ? QPen(colour, 1, Qt::DotLine) : QPen(colour, 1.8));
    plane.drawCurve(painter, points);
    if (m_response.target.isCategory() && leading.span() > 0) {
        drawElided(painter, {leading.low, 0, leading.span(), 1.0 * height()}, Qt::AlignHCenter,
                   levelLabel(m_response.target.levels[series]));
    }
    painter.setPen(QPen(colour, 7, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF& point : points) {
        if (m_response.input.isCategory() && qIsFinite(point.y()))
            painter.drawPoint(plane.map(point.x(), point.y()));
    }
}

} // namespace lehr
