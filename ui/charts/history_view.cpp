#include "ui/charts/history_view.h"

#include "ui/charts/plot_axes.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QAreaSeries>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

using HistoryField = double HistoryPoint::*;

constexpr std::size_t mostChartPoints = 250;
constexpr int mostLogIntervals = 5;

/// Shows a stretch of powers of ten, without the axis's own numbers.
void setLogRange(QLogValueAxis& axis, const Range& decades)
{
    axis.setRange(std::pow(10, decades.low), std::pow(10, decades.high));
}

/// Whole powers of ten, with a number at a few of them.
void fitTemperatures(QLogValueAxis& axis, const std::vector<HistoryPoint>& history, const QRectF& view)
{
    Range whole;
    for (const HistoryPoint& point : history)
        whole.include(std::log10(point.temperature));
    whole = whole.span() >= 0 ? Range{std::floor(whole.low), std::max(std::ceil(whole.high), std::floor(whole.low) + 1)}
                              : Range{-3, 0};
    const double step = std::ceil(whole.span() / mostLogIntervals);
    const Range shown =
        Range{std::floor(whole.low / step) * step, std::ceil(whole.high / step) * step}.part(view.top(), view.bottom());
    const double interval = shown.span() / mostLogIntervals;
    const bool isClose = shown.span() < 2 && view.height() < 1;
    // The base sets the number of ticks, so it must never be small while the range is large.
    const double base = std::pow(10, isClose ? interval : std::ceil(interval - 1e-9));
    axis.setBase(std::max(base, axis.base()));
    setLogRange(axis, shown.padded(1e-4)); // Rounding would otherwise lose the ticks at the ends.
    axis.setBase(base);
}

/// The powers of ten that a field covers, with room below the rest if there is a zero to show. The first fall, from
/// random weights, is left out: it would flatten all later progress.
void includeEnergies(Range& decades, const std::vector<HistoryPoint>& history, HistoryField field)
{
    constexpr double openingShare = 0.04;
    bool hasZero = false;
    for (std::size_t index = 0; index < history.size(); ++index) {
        const bool isOpening =
            history[index].seconds < openingShare * history.back().seconds || (index == 0 && history.size() > 3);
        decades.include(isOpening ? notMeasured : std::log10(history[index].*field));
        hasZero |= history[index].*field == 0;
    }
    if (hasZero)
        decades.include(decades.span() >= 0 ? decades.low - 1 : -3);
}

/// Those in view, thinned and clamped: a log axis drops a whole series for one value that is not positive.
QList<QPointF> pointsOf(const std::vector<HistoryPoint>& history, HistoryField field, const QValueAxis& time,
                        const QLogValueAxis& axis)
{
    const auto indexAt = [&](double seconds) -> std::size_t {
        return std::ranges::lower_bound(history, seconds, {}, &HistoryPoint::seconds) - history.begin();
    };
    const std::size_t first = std::max<std::size_t>(indexAt(time.min()), 1) - 1;
    const std::size_t end = std::min(indexAt(time.max()) + 1, history.size());
    const std::size_t stride = (end - first) / mostChartPoints + 1;
    QList<QPointF> points;
    for (std::size_t index = first; index < end; ++index) {
        const HistoryPoint& point = history[index];
        const double value = point.*field;
        const bool isInner = index > first && index + 1 < end;
        // Only a leap from one point to the next can be missed between two that are drawn.
        const auto leapsTo = [&](std::size_t other) { return std::abs(std::log(history[other].*field / value)) > 0.5; };
        const bool isCorner = !isInner || leapsTo(index - 1) || leapsTo(index + 1);
        if ((index % stride == 0 || isCorner) && std::isfinite(point.*field)) {
            const double floor = point.*field > 0 ? axis.min() / 10 : axis.min() * 1.01;
            points.emplace_back(point.seconds, std::clamp(point.*field, floor, axis.max() * 10));
        }
    }
    return points;
}

} // namespace

HistoryView::HistoryView()
    : m_timeAxis(new QValueAxis)
    , m_energyAxis(new QLogValueAxis)
    , m_temperatureAxis(new QLogValueAxis)
    , m_energy(new QLineSeries)
    , m_validation(new QLineSeries)
    , m_reconstruction(new QLineSeries)
    , m_temperature(new QLineSeries)
    , m_spread(new QAreaSeries(new QLineSeries(this), new QLineSeries(this)))
{
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({fontMetrics().horizontalAdvance("0.0005"), 2, 0, 0});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(m_timeAxis, Qt::AlignBottom);
    chart()->addAxis(m_energyAxis, Qt::AlignLeft);
    chart()->addAxis(m_temperatureAxis, Qt::AlignRight);
    m_timeAxis->setTickType(QValueAxis::TicksDynamic);
    m_timeAxis->setLabelFormat(HistoryChart::tr("%g s"));
    m_energyAxis->setLabelsVisible(false); // It can number only powers of ten, so drawBackground() does.
    m_temperatureAxis->setLabelFormat("%.3g");
    for (QAbstractAxis* axis : chart()->axes()) {
        axis->setLineVisible(false);
        axis->setTruncateLabels(false);
        axis->setGridLineVisible(false);
        axis->setLabelsFont(scaledFont(font(), 0.88));
    }
    addSeries(m_spread, m_energyAxis, "spread");
    addSeries(m_temperature, m_temperatureAxis, "temperature");
    addSeries(m_validation, m_energyAxis, "validation");
    addSeries(m_reconstruction, m_energyAxis, "reconstruction");
    addSeries(m_energy, m_energyAxis, "energy");
    applyTheme();
}

void HistoryView::plot(const std::vector<HistoryPoint>& history, const std::vector<OverlaidRun>& overlays,
                       const QRectF& view)
{
    double seconds = history.empty() ? (overlays.empty() ? defaultSeconds : 0) : history.back().seconds;
    Range decades;
    includeEnergies(decades, history, &HistoryPoint::energy);
    includeEnergies(decades, history, &HistoryPoint::validationEnergy);
    for (const HistoryPoint& point : history)
        decades.include(std::log10(point.reconstructionError));
    for (const OverlaidRun& overlay : overlays) {
        includeEnergies(decades, overlay.history, &HistoryPoint::energy);
        seconds = std::max(seconds, overlay.run->summary.seconds);
    }
    const Range time = Range{0, 1.02 * std::max(seconds, 0.001)}.part(view.left(), view.right());
    const double step = niceStep(time.span(), 7);
    // The interval is the number of ticks, so it must never be small while the range is large.
    m_timeAxis->setTickInterval(std::max(step, m_timeAxis->tickInterval()));
    m_timeAxis->setRange(time.low, time.high);
    m_timeAxis->setTickInterval(step);
    decades = decades.span() < 0 ? Range{-3, 0} : Range{decades.low - 0.02, decades.high + 0.02}.padded(0.14);
    setLogRange(*m_energyAxis, decades.part(view.top(), view.bottom()));
    m_energyTicks = AxisScale::logarithmicIfWide({m_energyAxis->min(), m_energyAxis->max()}, 0).ticks(mostLogIntervals);
    fitTemperatures(*m_temperatureAxis, history, view);

    const auto onEnergyAxis = [&](HistoryField field) { return pointsOf(history, field, *m_timeAxis, *m_energyAxis); };
    m_energy->replace(onEnergyAxis(&HistoryPoint::energy));
    m_validation->replace(onEnergyAxis(&HistoryPoint::validationEnergy));
    m_reconstruction->replace(onEnergyAxis(&HistoryPoint::reconstructionError));
    m_temperature->replace(pointsOf(history, &HistoryPoint::temperature, *m_timeAxis, *m_temperatureAxis));
    // While settings are being tried, the networks differ by design, and their spread would fill the chart.
    const auto isTrial = [](const HistoryPoint& point) {
        return point.phase == Phase::Validating || point.phase == Phase::Racing;
    };
    const std::vector<HistoryPoint> alike(std::find_if(history.rbegin(), history.rend(), isTrial).base(),
                                          history.end());
    m_spread->lowerSeries()->replace(pointsOf(alike, &HistoryPoint::spreadLow, *m_timeAxis, *m_energyAxis));
    m_spread->upperSeries()->replace(pointsOf(alike, &HistoryPoint::spreadHigh, *m_timeAxis, *m_energyAxis));
    m_spread->setVisible(m_spread->upperSeries()->count() > 1 && m_spread->lowerSeries()->count() > 1);
    plotOverlays(overlays);

    m_phaseStarts.clear();
    m_reheatSeconds.clear();
    for (std::size_t index = 0; index < history.size(); ++index) {
        if (index == 0 || history[index - 1].phase != history[index].phase)
            m_phaseStarts.push_back(history[index]);
        if (index > 0 && history[index - 1].reheats < history[index].reheats)
            m_reheatSeconds.push_back(history[index].seconds);
    }
    viewport()->update();
}

double HistoryView::secondsAt(double x) const
{
    const QRectF area = chart()->plotArea();
    return std::lerp(m_timeAxis->min(), m_timeAxis->max(), (x - area.left()) / area.width());
}

void HistoryView::changeEvent(QEvent* event)
{
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyTheme();
}

/// Numbers the energy axis, and names the phases.
void HistoryView::drawBackground(QPainter* painter, const QRectF& exposed)
{
    const Theme colours = theme();
    const QRectF area = chart()->plotArea();
    painter->fillRect(exposed, colours.card);
    painter->setFont(scaledFont(font(), 0.88));
    painter->setPen(colours.muted);
    for (std::size_t index = 0; index < m_phaseStarts.size(); ++index) {
        const HistoryPoint& start = m_phaseStarts[index];
        QRectF band = area;
        band.setLeft(positionOf(start.seconds));
        if (index + 1 < m_phaseStarts.size())
            band.setRight(positionOf(m_phaseStarts[index + 1].seconds));
        band &= area;
        if (start.phase != Phase::Fitting)
            painter->fillRect(band,
                              start.phase == Phase::Quenching ? faded(colours.good, 0.13) : faded(colours.track, 0.55));
        if (painter->fontMetrics().horizontalAdvance(label(start.phase)) + 8 < band.width())
            painter->drawText(band.adjusted(5, 0, 0, -3), Qt::AlignBottom, label(start.phase));
    }
    for (const double tick : m_phaseStarts.empty() && m_overlays.empty() ? std::vector<double>() : m_energyTicks) {
        const double y = area.bottom()
                         - area.height() * std::log(tick / m_energyAxis->min())
                               / std::log(m_energyAxis->max() / m_energyAxis->min());
        if (y < area.bottom() - fontMetrics().height()) // Below that lie the names of the phases.
            painter->fillRect(QRectF(area.left(), std::round(y), area.width(), 1), colours.border);
        painter->drawText(QRectF(0, y - 20, area.left() - 6, 40), Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                          formatNumber(tick, 3));
    }
}

/// Marks the reheats, and names the overlaid runs.
void HistoryView::drawForeground(QPainter* painter, const QRectF& /*exposed*/)
{
    const QRectF area = chart()->plotArea();
    painter->setPen(Qt::NoPen);
    painter->setBrush(theme().warm);
    for (const double seconds : m_reheatSeconds) {
        if (const QPointF foot(positionOf(seconds), area.bottom()); foot.x() >= area.left() && foot.x() <= area.right())
            painter->drawPolygon(QPolygonF({foot + QPointF(-3.5, 0), foot + QPointF(3.5, 0), foot + QPointF(0, -6)}));
    }
    for (const QLineSeries* series : m_overlays) {
        if (series->count() == 0)
            continue;
        const QPointF end = chart()->mapToPosition(series->at(series->count() - 1), m_energy);
        painter->setFont(scaledFont(font(), 0.88));
        painter->setPen(series->color());
        painter->drawText(QRectF(area.topLeft(), end - QPointF(0, 2)) & area, Qt::AlignRight | Qt::AlignBottom,
                          series->name());
    }
    if (!m_phaseStarts.empty() || !m_overlays.empty())
        return;
    const QString hint = HistoryChart::tr("Press Train, and watch the error fall as the temperature drops.");
    painter->setPen(theme().muted);
    const QRectF box = painter->boundingRect(area, Qt::AlignCenter, hint);
    painter->fillRect(box.adjusted(-8, 0, 8, 0), theme().card);
    painter->drawText(box, Qt::AlignCenter, hint);
}

void HistoryView::addSeries(QAbstractSeries* series, QAbstractAxis* axis, const char* name)
{
    series->setObjectName(name);
    chart()->addSeries(series);
    series->attachAxis(m_timeAxis);
    series->attachAxis(axis);
}

void HistoryView::plotOverlays(const std::vector<OverlaidRun>& overlays)
{
    for (; m_overlays.size() > overlays.size(); m_overlays.pop_back()) {
        chart()->removeSeries(m_overlays.back());
        delete m_overlays.back();
    }
    while (m_overlays.size() < overlays.size())
        addSeries(m_overlays.emplace_back(new QLineSeries), m_energyAxis, "overlay");
    for (std::size_t index = 0; index < overlays.size(); ++index) {
        QLineSeries& series = *m_overlays[index];
        series.setName(overlays[index].name);
        series.setPen(QPen(theme().series(overlays[index].series), 1.3));
        series.replace(pointsOf(overlays[index].history, &HistoryPoint::energy, *m_timeAxis, *m_energyAxis));
    }
}

void HistoryView::applyTheme()
{
    const Theme colours = theme();
    m_timeAxis->setLabelsColor(colours.muted);

    m_temperatureAxis->setLabelsColor(colours.warm);
    m_energy->setPen(QPen(colours.accent, 2));
    m_validation->setPen(QPen(colours.good, 2));
    m_reconstruction->setPen(QPen(colours.text, 1.5, Qt::DotLine));
    m_temperature->setPen(QPen(faded(colours.warm, 0.65), 1)); // A wider pen is many times slower.
    m_spread->setPen(Qt::NoPen);
    m_spread->setBrush(faded(colours.accent, 0.1));
}

double HistoryView::positionOf(double seconds) const
{
    const QRectF area = chart()->plotArea();
    return area.left() + area.width() * (seconds - m_timeAxis->min()) / (m_timeAxis->max() - m_timeAxis->min());
}

} // namespace lehr
