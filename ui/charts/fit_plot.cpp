#include "ui/charts/fit_plot.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace lehr {

FitPlot::FitPlot(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Plot of the fit"));
    setMinimumSize(180, 120);
}

QList<FitPlot::View> FitPlot::viewsOf(const FitSample& sample)
{
    QList<View> views;
    if (!sample.curve.empty())
        views << View::Curve;
    if (!sample.map.empty())
        views << View::Map;
    return views << (sample.hasClasses() ? View::Confusion : View::Scatter);
}

QString FitPlot::nameOf(View view)
{
    return QStringList{tr("curve"), tr("map"), tr("predicted against measured"), tr("confusion matrix")}.at(
        static_cast<int>(view));
}

void FitPlot::setSample(FitSample sample, View view, bool isBaseline)
{
    m_sample = std::move(sample);
    m_view = view;
    m_isBaseline = isBaseline;
    update();
}

void FitPlot::setMessage(const QString& message)
{
    m_sample.reset();
    m_message = message;
    update();
}

void FitPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    if (!m_sample)
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_message);
    else if (m_view == View::Curve)
        paintCurve(painter);
    else if (m_view == View::Map)
        paintMap(painter);
    else if (m_view == View::Scatter)
        paintScatter(painter);
    else
        paintConfusion(painter);
}

void FitPlot::paintCurve(QPainter& painter) const
{
    const auto axes = PlotAxes::labelled(rect(), font(), m_sample->xRange, measuredRange().padded(),
                                         toQString(m_sample->encoding.inputs[0].name), targetName());
    axes.draw(painter);
    paintPoints(painter, [&](const FitSample::Point& point) { return axes.map(point.inputs.x(), point.measured); });
    painter.setPen(m_isBaseline ? QPen(theme().muted, 1.2, Qt::DashLine) : QPen(theme().text, 1.5));
    axes.drawCurve(painter, m_sample->curve);
}

void FitPlot::paintMap(QPainter& painter) const
{
    const Theme colours = theme();
    const Range measured = measuredRange().padded(0);
    const auto colourOf = [&](double value) {
        if (!std::isfinite(value))
            return colours.muted;
        if (m_sample->hasClasses())
            return colours.series(static_cast<int>(value));
        return mix(colours.accent, colours.warm, std::clamp((value - measured.low) / measured.span(), 0.0, 1.0));
    };
    QImage image(FitSample::mapSide, FitSample::mapSide, QImage::Format_RGB32);
    for (int cell = 0; cell < std::ssize(m_sample->map); ++cell) {
        image.setPixelColor(cell % image.width(), cell / image.width(),
                            mix(colours.card, colourOf(m_sample->map[cell]), m_isBaseline ? 0.12 : 0.3));
    }

    const std::vector<Feature>& inputs = m_sample->encoding.inputs;
    const auto axes = PlotAxes::labelled(rect(), font(), m_sample->xRange, m_sample->yRange, toQString(inputs[0].name),
                                         toQString(inputs[1].name));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(axes.area(), image);
    axes.draw(painter);
    const double radius = m_sample->training.size() > 500 ? 1.7 : 2.8;
    for (const auto* points : {&m_sample->training, &m_sample->heldOut}) {
        painter.setPen(points == &m_sample->heldOut ? QPen(colours.text, 0) : QPen(Qt::NoPen));
        for (const FitSample::Point& point : *points) {
            painter.setBrush(colourOf(point.measured));
            painter.drawEllipse(axes.map(point.inputs.x(), point.inputs.y()), radius, radius);
        }
    }
}

void FitPlot::paintScatter(QPainter& painter) const
{
    const Range range = measuredRange().padded();
    const auto axes = PlotAxes::labelled(rect(), font(), range, range, tr("measured %1").arg(targetName()),
                                         m_isBaseline ? tr("predicted by a straight line") : tr("predicted"));
    axes.draw(painter);
    painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
    painter.drawLine(axes.area().bottomLeft(), axes.area().topRight());
    // A prediction beyond the axis stays in sight, on its edge.
    paintPoints(painter, [&](const FitSample::Point& point) {
        return axes.map(point.measured, std::clamp(point.predicted, range.low, range.high));
    });
}

void FitPlot::paintConfusion(QPainter& painter) const
{
    const Theme colours = theme();
    const std::vector<std::string>& levels = m_sample->encoding.targets.front().levels;
    const bool isHeldOut = !m_sample->heldOut.empty();
    std::map<std::pair<int, int>, int> counts;
    std::vector<int> totals(levels.size());
    for (const FitSample::Point& point : isHeldOut ? m_sample->heldOut : m_sample->training) {
        if (std::isfinite(point.measured + point.predicted)) {
            ++counts[{static_cast<int>(point.measured), static_cast<int>(point.predicted)}];
            ++totals[static_cast<std::size_t>(point.measured)];
        }
    }

    painter.setFont(scaledFont(font(), 0.88));
    const int line = painter.fontMetrics().height() + 2;
    int nameWidth = 0;
    for (const std::string& level : levels)
        nameWidth = std::max(nameWidth, painter.fontMetrics().horizontalAdvance(levelLabel(level)) + 8);
    const QRectF grid = rect().adjusted(std::min(nameWidth, width() / 3), 2, 0, -2 * line);
    const QSizeF size = grid.size() / static_cast<double>(levels.size());
    const auto cell = [&](int row, int column) {
        return QRectF(grid.topLeft() + QPointF(column * size.width(), row * size.height()), size);
    };
    drawElided(painter, QRectF(0, height() - line, width(), line), Qt::AlignHCenter,
               (m_isBaseline ? tr("%1, as a straight line classes them") : tr("%1, as the network classes them"))
                   .arg(isHeldOut ? tr("held-out rows") : tr("training rows")));
    const bool hasRoom = size.height() >= line - 4;
    for (int level = 0; hasRoom && level < std::ssize(levels); ++level) {
        const QRectF own = cell(level, level);
        drawElided(painter, {0, own.top(), grid.left() - 6, own.height()}, Qt::AlignRight, levelLabel(levels[level]));
        drawElided(painter, QRectF(own.left(), grid.bottom(), own.width(), line), Qt::AlignHCenter,
                   levelLabel(levels[level]));
    }
    drawPanel(painter, grid, faded(colours.track, 0.5), Qt::transparent, 4);
    for (const auto& [place, count] : counts) {
        const double share = static_cast<double>(count) / totals[place.first];
        const QColor tint = m_isBaseline ? colours.muted : place.first == place.second ? colours.accent : colours.bad;
        const QRectF box = cell(place.first, place.second);
        drawPanel(painter, box, mix(colours.card, tint, 0.15 + 0.85 * share), Qt::transparent, hasRoom ? 4 : 0);
        painter.setPen(share > 0.6 ? colours.onAccent : colours.text);
        if (hasRoom)
            painter.drawText(box, Qt::AlignCenter, QString::number(count));
    }
}

void FitPlot::paintPoints(QPainter& painter, const std::function<QPointF(const FitSample::Point&)>& place) const
{
    const Theme colours = theme();
    const bool isGrey = m_isBaseline && m_view == View::Scatter;
    const double radius = m_sample->training.size() > 500 ? 1.8 : 2.4;
    painter.setPen(Qt::NoPen);
    for (const auto* points : {&m_sample->training, &m_sample->heldOut}) {
        const QColor colour = points == &m_sample->training ? colours.accent : colours.warm;
        painter.setBrush(isGrey ? faded(colours.muted, 0.35) : faded(colour, 0.6));
        for (const FitSample::Point& point : *points) {
            if (const QPointF centre = place(point); std::isfinite(centre.x() + centre.y()))
                painter.drawEllipse(centre, radius, radius);
        }
    }
}

Range FitPlot::measuredRange() const
{
    Range range;
    for (const auto* points : {&m_sample->training, &m_sample->heldOut}) {
        for (const FitSample::Point& point : *points)
            range.include(point.measured);
    }
    return range;
}

QString FitPlot::targetName() const
{
    return toQString(m_sample->encoding.targets[m_sample->target].name);
}

} // namespace lehr
