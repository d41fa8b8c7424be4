#include "ui/panels/history_panel.h"

#include "ui/charts/history_chart.h"
#include "ui/charts/legend.h"
#include "ui/common/style.h"

#include <QBoxLayout>
#include <QSlider>

#include <cmath>

namespace lehr {
namespace {

constexpr int sliderStepsPerDecade = 20;

int sliderStep(double temperature)
{
    return qRound(sliderStepsPerDecade * std::log10(temperature));
}

} // namespace

HistoryPanel::HistoryPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Energy and temperature"), parent)
    , m_document(document)
    , m_controller(controller)
    , m_chart(new HistoryChart)
    , m_temperature(new QSlider(Qt::Horizontal))
{
    auto* legend =
        new Legend({{tr("best"), Tone::Accent}, {tr("validation"), Tone::Good}, {tr("temperature"), Tone::Warm}});
    legend->setToolTip(tr("Energy is the loss being minimised. The band is the middle 80% of the population, a "
                          "triangle is a reheat, and a green stripe is a quench.\n"
                          "Scroll to zoom, drag to pan, double-click to see all, and right-click to export."));
    addToHeader(legend);
    auto* epochLegend = new Legend({{tr("best"), Tone::Accent}, {tr("learning rate"), Tone::Warm}});
    addToHeader(epochLegend);
    epochLegend->hide();
    connect(&controller, &TrainingController::shownRunChanged, this, [this, legend, epochLegend] {
        const LiveRun* live = m_controller.live();
        const auto run = m_document.currentRun();
        const bool hasEpochs =
            (live || run) && isBackpropagation((live ? live->settings.options : run->options).trainer);
        setTitle(hasEpochs ? tr("Loss and learning rate") : tr("Energy and temperature"));
        legend->setVisible(!hasEpochs);
        epochLegend->setVisible(hasEpochs);
    });
    m_temperature->setAccessibleName(tr("Temperature"));
    m_temperature->setToolTip(tr("Drag to heat or cool the run. It goes on cooling from there."));
    m_temperature->setFixedWidth(110);
    m_temperature->setSingleStep(sliderStepsPerDecade / 4);
    m_temperature->setPageStep(sliderStepsPerDecade);
    setSeries(m_temperature, 1);
    addToHeader(m_temperature);
    body()->addWidget(m_chart, 1);

    connect(m_temperature, &QSlider::actionTriggered, this, [this] {
        m_controller.setTemperature(std::pow(10, 1.0 * m_temperature->sliderPosition() / sliderStepsPerDecade));
    });
    connect(&controller, &TrainingController::shownRunChanged, this, &HistoryPanel::refresh);
    refresh();
}

void HistoryPanel::refresh()
{
    const LiveRun* live = m_controller.live();
    if (live)
        m_chart->setHistory(live->history);
    else if (const auto run = m_document.currentRun())
        m_chart->setHistory(run->history);
    else
        m_chart->setHistory({});
    showTemperature(live);
}

void HistoryPanel::showTemperature(const LiveRun* live)
{
    if (!live) {
        m_temperature->hide();
        return;
    }
    const double temperature = live->progress.point.temperature;
    if (!(temperature > 0) || m_temperature->isSliderDown()
        || m_controller.state() == TrainingController::State::Paused)
        return;
    if (m_temperature->isHidden()) { // A run starts at its hottest.
        const int start = sliderStep(temperature);
        m_temperature->setRange(start - 4 * sliderStepsPerDecade, start + sliderStepsPerDecade);
        m_temperature->show();
    }
    m_temperature->setValue(sliderStep(temperature));
}

} // namespace lehr
