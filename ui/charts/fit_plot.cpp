#include "ui/charts/fit_plot.h"

#include "core/data/column_units.h"
#include "ui/charts/confusion_painter.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {

constexpr std::size_t mostIntervalBars = 150;

FitPlot::FitPlot(QWidget* parent)
    : PlotWidget(tr("Plot of the fit"), parent)
{
    connect(&navigator(), &ChartNavigator::clicked, this, [this](const QPointF& position) {
        if (const auto [point, isHeldOut] = pointAt(position); point && !(isHeldOut && m_sample->hasTestTable))
            emit rowClicked(point->tableRow);
    });
    setMinimumSize(180, 120);
}

QList<FitPlot::View> FitPlot::viewsOf(const FitSample& sample)
{
    QList<View> views;
    if (!sample.images.pictures.isEmpty())
        views = sample.hasClasses() ? QList{View::Images, View::Mistakes, View::Weights}
                                    : QList{View::Images, View::Weights};
    if (!sample.curve.empty())
        views << View::Curve;
    if (!sample.map.empty())
        views << View::Map;
    return views << (sample.hasClasses() ? View::Confusion : View::Scatter);
}

QString FitPlot::nameOf(View view)
{
    return QStringList{
        tr("curve"),    tr("map"),        tr("predicted against measured"), tr("confusion matrix"), tr("images"),
        tr("mistakes"), tr("first layer")}
        .at(static_cast<int>(view));
}

void FitPlot::setSample(FitSample sample, View view, bool isBaseline)
{
    if (!m_sample || view != m_view || sample.encoding != m_sample->encoding || sample.target != m_sample->target)
        navigator().showAll();
    m_sample = std::move(sample);
    m_view = view;
    m_measured = {};
    for (const auto* points : {&m_sample->training, &m_sample->heldOut}) {
        for (const FitSample::Point& point : *points)
            m_measured.include(point.measured);
    }
    m_isBaseline = isBaseline;
    if (isBaseline) {
        for (PictureSheet* sheet : {&m_sample->images, &m_sample->mistakes, &m_sample->weights})
            sheet->heading = tr("Linear model: %1").arg(sheet->heading);
    }
    update();
}

void FitPlot::setMessage(const QString& message)
{
    m_sample.reset();
    m_message = message;
    update();
}

void FitPlot::setProbe(const std::optional<FitSample::Point>& point)
{
    m_probe = point;
    update();
}

void FitPlot::paintPlot(QPainter& painter)
{
    if (!m_sample)
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_message);
    else if (m_view == View::Curve)
        paintCurve(painter);
    else if (m_view == View::Map)
        paintMap(painter);
    else if (m_view == View::Images)
        m_sample->images.paint(painter, rect());
    else if (m_view == View::Mistakes)
        m_sample->mistakes.paint(painter, rect());
    else if (m_view == View::Weights)
        m_sample->weights.paint(painter, rect());
    else if (m_view == View::Scatter)
        paintScatter(painter);
    else
        paintConfusion(painter, rect(), *m_sample, m_isBaseline);
}

QString FitPlot::readout(const QPointF& position) const
{
    if (!m_sample || (m_view != View::Curve && m_view != View::Map && m_view != View::Scatter))
        return {};
    const auto [point, isHeldOut] = pointAt(position);
    if (!point)
        return PlotWidget::readout(position);
    const Feature& target = m_sample->encoding.targets[m_sample->target];
    return (isHeldOut ? tr("Held-out row %1") : tr("Training row %1")).arg(point->tableRow + 1) + '\n'
           + tr("measured %1, predicted %2")
                 .arg(formatValue(target, point->measured), formatValue(target, point->predicted))
           + (std::isfinite(point->low)
                  ? '\n'
                        + tr("90% interval %1 to %2")
                              .arg(formatValue(target, point->low), formatValue(target, point->high))
                  : QString());
}

TextTable FitPlot::values() const
{
    if (!m_sample)
        return {};
    const FitSample sample = m_sample->withAllRows ? m_sample->withAllRows() : *m_sample;
    const Feature& target = sample.encoding.targets[sample.target];
    const auto cell = [&](double value) {
        return target.isCategory() ? formatValue(target, value) : exactNumber(value);
    };
    const std::size_t inputCount = sample.curve.empty() ? (sample.map.empty() ? 0 : 2) : 1;
    TextTable table{{tr("row"), tr("use"), tr("measured"), tr("predicted")}};
    for (std::size_t input = 0; input < inputCount; ++input)
        table.header << toQString(sample.encoding.inputs[input].name);
    for (const auto* points : {&sample.training, &sample.heldOut}) {
        for (const FitSample::Point& point : *points) {
            const QStringList row{QString::number(point.tableRow + 1),
                                  points == &sample.training ? tr("training") : tr("held out"),
                                  cell(point.measured),
                                  cell(point.predicted),
                                  exactNumber(point.inputs.x()),
                                  exactNumber(point.inputs.y())};
            table.rows << row.first(table.header.size());
        }
    }
    return table;
}

void FitPlot::visitRows(const RowVisitor& visit) const
{
    if (!m_sample)
        return;
    for (const FitSample::Point& point : m_sample->training)
        visit(point.tableRow, placeOf(point));
    for (const FitSample::Point& point :
         std::span(m_sample->heldOut).first(m_sample->hasTestTable ? 0 : m_sample->heldOut.size()))
        visit(point.tableRow, placeOf(point));
}

void FitPlot::paintCurve(QPainter& painter)
{
    drawAxes(painter, m_sample->xRange, m_measured.padded(), toQString(nameWithUnit(m_sample->encoding.inputs[0])),
             targetName());
    axes()->drawBand(painter, m_sample->lows, m_sample->highs, faded(theme().muted, 0.2));
    paintPoints(painter);
    painter.setPen(m_isBaseline ? QPen(theme().muted, 1.2, Qt::DashLine) : QPen(theme().text, 1.5));
    axes()->drawCurve(painter, m_sample->curve);
}

QColor FitPlot::colourOf(double value, const Theme& colours) const
{
    if (!std::isfinite(value))
        return colours.muted;
    if (m_sample->hasClasses())
        return colours.series(static_cast<int>(value));
    const Range range = m_measured.padded(0);
    return mix(colours.accent, colours.warm, std::clamp((value - range.low) / range.span(), 0.0, 1.0));
}

void FitPlot::paintMap(QPainter& painter)
{
    const Theme colours = theme();
    QImage image(m_sample->mapSide, m_sample->mapSide, QImage::Format_RGB32);
    for (int cell = 0; cell < std::ssize(m_sample->map); ++cell) {
        image.setPixelColor(cell % image.width(), cell / image.width(),
                            mix(colours.card, colourOf(m_sample->map[cell], colours), m_isBaseline ? 0.12 : 0.3));
    }
    const std::vector<Feature>& inputs = m_sample->encoding.inputs;
    drawAxes(painter, m_sample->xRange, m_sample->yRange, toQString(nameWithUnit(inputs[0])),
             toQString(nameWithUnit(inputs[1])));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QRectF shown = navigator().view();
    const double side = m_sample->mapSide;
    painter.drawImage(axes()->area(), image,
                      QRectF(QPointF(shown.left(), 1 - shown.bottom()) * side, shown.size() * side));
    paintPoints(painter);
    if (m_sample->hasClasses())
        return;
    const QString key =
        tr("blue %1 to orange %2").arg(formatNumber(m_measured.low, 3), formatNumber(m_measured.high, 3));
    const QRectF box = painter.boundingRect(axes()->area(), Qt::AlignRight, key + ' ');
    painter.fillRect(box, faded(colours.card, 0.85));
    painter.setPen(colours.text);
    painter.drawText(box, Qt::AlignCenter, key);
}

void FitPlot::paintScatter(QPainter& painter)
{
    const Range range = m_measured.padded();
    drawAxes(painter, range, range, tr("measured %1").arg(targetName()),
             m_isBaseline ? tr("linear model") : tr("predicted"));
    painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
    const double from = axes()->unmap(axes()->area().bottomLeft()).x();
    const double to = axes()->unmap(axes()->area().bottomRight()).x();
    painter.drawLine(axes()->map(from, from), axes()->map(to, to));
    painter.setPen(faded(theme().warm, 0.3));
    for (std::size_t row = 0; row < m_sample->heldOut.size(); row += m_sample->heldOut.size() / mostIntervalBars + 1) {
        if (const FitSample::Point& point = m_sample->heldOut[row]; std::isfinite(point.low + point.high))
            painter.drawLine(axes()->map(point.measured, point.low), axes()->map(point.measured, point.high));
    }
    paintPoints(painter);
}

void FitPlot::paintPoints(QPainter& painter) const
{
    const Theme colours = theme();
    const bool isGrey = m_isBaseline && m_view == View::Scatter;
    const double radius = m_sample->training.size() > 500 ? 1.8 : m_view == View::Map ? 2.8 : 2.4;
    for (const auto* points : {&m_sample->training, &m_sample->heldOut}) {
        const bool isHeldOut = points == &m_sample->heldOut;
        DotCover cover(axes()->area(), points->size());
        painter.setPen(isHeldOut && m_view == View::Map ? QPen(colours.text, 0) : QPen(Qt::NoPen));
        painter.setBrush(isGrey ? faded(colours.muted, 0.35) : faded(isHeldOut ? colours.warm : colours.accent, 0.6));
        for (const FitSample::Point& point : *points) {
            const QPointF centre = placeOf(point);
            if (!cover.admits(centre))
                continue;
            if (m_view == View::Map)
                painter.setBrush(colourOf(point.measured, colours));
            painter.drawEllipse(centre, radius, radius);
        }
    }
    if (const std::size_t shown = m_sample->training.size() + m_sample->heldOut.size(); shown < m_sample->rowCount) {
        painter.setPen(colours.muted);
        painter.setFont(scaledFont(font(), 0.88));
        painter.drawText(
            axes()->area().adjusted(6, 0, 0, 0),
            tr("While training: %1 of the %2 rows").arg(formatCount(shown), formatCount(m_sample->rowCount)));
    }
    if (m_probe && std::isfinite(m_probe->residual + placeOf(*m_probe).y())) {
        painter.setPen(QPen(colours.text, 1.4));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(placeOf(*m_probe), 6, 6);
    }
}

QPointF FitPlot::placeOf(const FitSample::Point& point) const
{
    if (m_view != View::Scatter)
        return axes()->map(point.inputs.x(), m_view == View::Map ? point.inputs.y() : point.measured);
    const Range range = m_measured.padded(); // A prediction beyond the axis stays in sight, on its edge.
    return axes()->map(point.measured, std::clamp(point.predicted, range.low, range.high));
}

std::pair<const FitSample::Point*, bool> FitPlot::pointAt(const QPointF& position) const
{
    std::pair<const FitSample::Point*, bool> found;
    if (!m_sample || !axes())
        return found;
    double nearest = pickDistance;
    for (const auto* points : {&m_sample->training, &m_sample->heldOut}) {
        for (const FitSample::Point& point : *points) {
            if (const double distance = QLineF(placeOf(point), position).length(); distance < nearest) {
                nearest = distance;
                found = {&point, points == &m_sample->heldOut};
            }
        }
    }
    return found;
}

QString FitPlot::targetName() const
{
    return toQString(nameWithUnit(m_sample->encoding.targets[m_sample->target]));
}

} // namespace lehr
