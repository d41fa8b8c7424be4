#include "ui/charts/history_chart.h"

#include "ui/charts/chart_navigator.h"
#include "ui/charts/history_view.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QVBoxLayout>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

std::vector<HistoryPoint> inUnits(std::vector<HistoryPoint> history, const EnergyUnits& units)
{
    for (HistoryPoint& point : history) {
        for (double* energy : {&point.energy, &point.validationEnergy, &point.spreadLow, &point.spreadHigh})
            *energy = units.errorAt(*energy);
    }
    return history;
}

TextTable historyValues(const std::vector<HistoryPoint>& history, const QString& measure)
{
    TextTable table{{"seconds", "round", "phase", "reheats", measure, "validation_" + measure, "temperature",
                     "spread_low", "spread_high", "reconstruction_error"}};
    for (const HistoryPoint& point : history) {
        table.rows << QStringList{exactNumber(point.seconds),
                                  QString::number(point.round),
                                  label(point.phase),
                                  QString::number(point.reheats),
                                  exactNumber(point.energy),
                                  exactNumber(point.validationEnergy),
                                  exactNumber(point.temperature),
                                  exactNumber(point.spreadLow),
                                  exactNumber(point.spreadHigh),
                                  exactNumber(point.reconstructionError)};
    }
    return table;
}

} // namespace

HistoryChart::HistoryChart(QWidget* parent)
    : QWidget(parent)
    , m_view(new HistoryView)
    , m_navigator(
          new ChartNavigator({this, [this] { return m_view->chart()->plotArea(); },
                              [this](const QPointF& position) { return readout(position); },
                              [this] { return historyValues(m_history, m_errorName.isEmpty() ? "energy" : "error"); }}))
{
    setAccessibleName(tr("Chart of energy and temperature"));
    setMinimumHeight(130);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_view);
    m_view->setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(m_navigator, &ChartNavigator::viewChanged, this, &HistoryChart::redraw);
    redraw();
}

void HistoryChart::setHistory(const std::vector<HistoryPoint>& history, const std::optional<EnergyUnits>& units)
{
    m_history = inUnits(history, units.value_or(EnergyUnits()));
    if (std::exchange(m_errorName, units ? toQString(units->name) : QString()).isEmpty() == units.has_value())
        convertOverlays();
    if (history.empty())
        m_navigator->showAll();
    redraw();
}

void HistoryChart::setOverlays(std::vector<OverlaidRun> overlays)
{
    m_overlays = std::move(overlays);
    convertOverlays();
    redraw();
}

void HistoryChart::convertOverlays()
{
    for (OverlaidRun& overlay : m_overlays) {
        const Run& run = *overlay.run;
        overlay.history = inUnits(
            run.history, m_errorName.isEmpty() ? EnergyUnits() : energyUnitsOf(run.model.encoding, run.summary.loss));
    }
}

void HistoryChart::redraw()
{
    m_view->plot(m_history, m_overlays, m_navigator->view());
}

QString HistoryChart::readout(const QPointF& position) const
{
    const double seconds = m_view->secondsAt(position.x());
    QStringList lines;
    const auto add = [&](const QString& name, double value) {
        if (std::isfinite(value))
            lines << tr("%1 %2").arg(name, formatNumber(value));
    };
    const auto pointOf = [&](const std::vector<HistoryPoint>& history) {
        const auto found = std::ranges::lower_bound(history, seconds, {}, &HistoryPoint::seconds);
        return found == history.end() ? nullptr : &*found;
    };
    if (const HistoryPoint* point = pointOf(m_history)) {
        lines << joinDetails(
            {tr("%1 s").arg(formatNumber(point->seconds, 3)), tr("round %1").arg(point->round), label(point->phase)});
        add(tr("training"), point->energy);
        add(tr("validation"), point->validationEnergy);
        add(tr("reconstruction error"), point->reconstructionError);
        add(tr("temperature"), point->temperature);
        if (std::isfinite(point->spreadLow))
            lines << tr("population %1 to %2").arg(formatNumber(point->spreadLow), formatNumber(point->spreadHigh));
    }
    for (const OverlaidRun& overlay : m_overlays) {
        if (const HistoryPoint* point = pointOf(overlay.history))
            add(overlay.name + ':', point->energy);
    }
    return lines.join('\n');
}

} // namespace lehr
