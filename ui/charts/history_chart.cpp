#include "ui/charts/history_chart.h"

#include "ui/charts/plot_axes.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QAreaSeries>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QVBoxLayout>
#include <QValueAxis>

#include <cmath>

namespace lehr {
namespace {

using HistoryField = double HistoryPoint::*;

constexpr std::size_t mostChartPoints = 400;
constexpr int mostLogIntervals = 5;

/// The powers of ten that the fields cover, leaving a decade below the rest if there is a zero to show.
Range decadesOf(const std::vector<HistoryPoint>& history, std::initializer_list<HistoryField> fields)
{
    Range decades;
    bool hasZero = false;
    for (const HistoryPoint& point : history) {
        for (const HistoryField field : fields) {
            decades.include(std::log10(point.*field));
            hasZero = hasZero || point.*field == 0;
        }
    }
    if (decades.low > decades.high)
        return {-3, 0};
    return {std::floor(decades.low) - (hasZero ? 1 : 0),
            std::max(std::ceil(decades.high), std::floor(decades.low) + 1)};
}

void fitLogAxis(QLogValueAxis& axis, const Range& decades)
{
    const double step = std::ceil(decades.span() / mostLogIntervals);
    constexpr double slack = 1.001; // Rounding would otherwise lose the ticks at the ends.
    axis.setBase(std::pow(10, step));
    axis.setRange(std::pow(10, std::floor(decades.low / step) * step) / slack,
                  std::pow(10, std::ceil(decades.high / step) * step) * slack);
}

/// Thinned, and clamped: a log axis drops a whole series for one value that is not positive.
QList<QPointF> pointsOf(const std::vector<HistoryPoint>& history, HistoryField field, const QLogValueAxis& axis)
{
    const std::size_t stride = history.size() / mostChartPoints + 1;
    QList<QPointF> points;
    for (std::size_t index = 0; index < history.size(); ++index) {
        const HistoryPoint& point = history[index];
        const bool besideReheat =
            index == 0 || index + 1 == history.size() || history[index - 1].reheats != history[index + 1].reheats;
        if ((index % stride == 0 || besideReheat) && std::isfinite(point.*field))
            points.emplace_back(point.seconds, std::clamp(point.*field, axis.min() * 1.01, axis.max()));
    }
    return points;
}

} // namespace

class HistoryView : public QChartView {
public:
    HistoryView()
    {
        setRenderHint(QPainter::Antialiasing);
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        chart()->legend()->hide();
        chart()->setBackgroundVisible(false);
        chart()->setMargins({0, 2, 0, 0});
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->addAxis(m_timeAxis, Qt::AlignBottom);
        chart()->addAxis(m_energyAxis, Qt::AlignLeft);
        chart()->addAxis(m_temperatureAxis, Qt::AlignRight);
        m_timeAxis->setTickType(QValueAxis::TicksDynamic);
        m_timeAxis->setLabelFormat(HistoryChart::tr("%g s"));
        m_energyAxis->setLabelFormat("%g");
        m_temperatureAxis->setLabelFormat("%g");
        for (QAbstractAxis* axis : chart()->axes()) {
            axis->setLineVisible(false);
            axis->setTruncateLabels(false);
            axis->setGridLineVisible(axis == m_energyAxis);
            axis->setLabelsFont(scaledFont(font(), 0.88));
        }
        addSeries(m_spread, m_energyAxis, "spread");
        addSeries(m_temperature, m_temperatureAxis, "temperature");
        addSeries(m_validation, m_energyAxis, "validation");
        addSeries(m_energy, m_energyAxis, "energy");
        applyTheme();
    }

    void setHistory(const std::vector<HistoryPoint>& history)
    {
        const double seconds = history.empty() ? defaultSeconds : std::max(history.back().seconds, 0.001);
        const double step = niceStep(seconds, 7);
        // The interval is the number of ticks, so it must never be small while the range is large.
        m_timeAxis->setTickInterval(std::max(step, m_timeAxis->tickInterval()));
        m_timeAxis->setRange(0, seconds * 1.02);
        m_timeAxis->setTickInterval(step);
        fitLogAxis(*m_energyAxis, decadesOf(history, {&HistoryPoint::energy, &HistoryPoint::validationEnergy}));
        fitLogAxis(*m_temperatureAxis, decadesOf(history, {&HistoryPoint::temperature}));
        m_energy->replace(pointsOf(history, &HistoryPoint::energy, *m_energyAxis));
        m_validation->replace(pointsOf(history, &HistoryPoint::validationEnergy, *m_energyAxis));
        m_temperature->replace(pointsOf(history, &HistoryPoint::temperature, *m_temperatureAxis));
        m_spread->lowerSeries()->replace(pointsOf(history, &HistoryPoint::spreadLow, *m_energyAxis));
        m_spread->upperSeries()->replace(pointsOf(history, &HistoryPoint::spreadHigh, *m_energyAxis));
        m_spread->setVisible(m_spread->upperSeries()->count() > 1 && m_spread->lowerSeries()->count() > 1);

        m_phaseStarts.clear();
        for (const HistoryPoint& point : history) {
            if (m_phaseStarts.empty() || m_phaseStarts.back().phase != point.phase)
                m_phaseStarts.push_back(point);
        }
        viewport()->update();
    }

protected:
    void changeEvent(QEvent* event) override
    {
        QChartView::changeEvent(event);
        if (event->type() == QEvent::PaletteChange)
            applyTheme();
    }

    /// Shades and names every phase but plain fitting.
    void drawBackground(QPainter* painter, const QRectF& exposed) override
    {
        const Theme colours = theme();
        const QRectF plot = chart()->plotArea();
        const auto position = [&](double seconds) { return plot.left() + plot.width() * seconds / m_timeAxis->max(); };
        painter->fillRect(exposed, colours.card);
        painter->setFont(scaledFont(font(), 0.88));
        painter->setPen(colours.muted);
        for (std::size_t index = 0; index < m_phaseStarts.size(); ++index) {
            const HistoryPoint& start = m_phaseStarts[index];
            if (start.phase == Phase::Fitting)
                continue;
            QRectF band = plot;
            band.setLeft(position(start.seconds));
            if (index + 1 < m_phaseStarts.size())
                band.setRight(position(m_phaseStarts[index + 1].seconds));
            painter->fillRect(band, faded(colours.track, 0.55));
            if (painter->fontMetrics().horizontalAdvance(label(start.phase)) + 8 < band.width())
                painter->drawText(band.adjusted(5, 0, 0, -3), Qt::AlignBottom, label(start.phase));
        }
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override
    {
        if (!m_phaseStarts.empty())
            return;
        const QString hint = HistoryChart::tr("The error falls here as the network cools.");
        const QRectF box = painter->boundingRect(chart()->plotArea(), Qt::AlignCenter, hint);
        painter->fillRect(box.adjusted(-8, 0, 8, 0), theme().card);
        painter->setPen(theme().muted);
        painter->drawText(box, Qt::AlignCenter, hint);
    }

private:
    void addSeries(QAbstractSeries* series, QAbstractAxis* axis, const char* name)
    {
        series->setObjectName(name);
        chart()->addSeries(series);
        series->attachAxis(m_timeAxis);
        series->attachAxis(axis);
    }

    void applyTheme()
    {
        const Theme colours = theme();
        m_timeAxis->setLabelsColor(colours.muted);
        m_energyAxis->setLabelsColor(colours.muted);
        m_energyAxis->setGridLineColor(colours.border);
        m_temperatureAxis->setLabelsColor(colours.warm);
        m_energy->setPen(QPen(colours.accent, 2));
        m_validation->setPen(QPen(colours.good, 2));
        m_temperature->setPen(QPen(faded(colours.warm, 0.85), 1.3));
        m_spread->setPen(Qt::NoPen);
        m_spread->setBrush(faded(colours.accent, 0.08));
    }

    QValueAxis* m_timeAxis = new QValueAxis;
    QLogValueAxis* m_energyAxis = new QLogValueAxis;
    QLogValueAxis* m_temperatureAxis = new QLogValueAxis;
    QLineSeries* m_energy = new QLineSeries;
    QLineSeries* m_validation = new QLineSeries;
    QLineSeries* m_temperature = new QLineSeries;
    QAreaSeries* m_spread = new QAreaSeries(new QLineSeries(this), new QLineSeries(this));
    std::vector<HistoryPoint> m_phaseStarts;
};

HistoryChart::HistoryChart(QWidget* parent)
    : QWidget(parent)
    , m_view(new HistoryView)
{
    setAccessibleName(tr("Chart of energy and temperature"));
    setMinimumHeight(130);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_view);
    m_view->setHistory({});
}

void HistoryChart::setHistory(const std::vector<HistoryPoint>& history)
{
    m_view->setHistory(history);
}

} // namespace lehr
