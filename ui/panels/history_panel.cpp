#include "ui/panels/history_panel.h"

#include "ui/charts/history_chart.h"
#include "ui/charts/legend.h"
#include "ui/common/link_button.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QBoxLayout>
#include <QSlider>

#include <QSettings>
#include <cmath>

namespace lehr {
namespace {

constexpr int sliderStepsPerDecade = 20;
constexpr const char* showsErrorKey = "chart/showsError";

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
    , m_measure(new LinkButton({}))
    , m_legend(new Legend({}))
    , m_showsError(QSettings().value(showsErrorKey).toBool())
{
    m_measure->setAccessibleName(tr("Energy or error"));
    m_measure->setToolTip(plainToolTip(tr("Energy is the loss that training minimises, on scaled targets. The error is "
                                          "the same thing in the target's own units.")));
    connect(m_measure, &QPushButton::clicked, this, [this] {
        m_showsError = !m_showsError;
        QSettings().setValue(showsErrorKey, m_showsError);
        refresh();
    });
    addToHeader(m_measure);
    m_legend->setFont(scaledFont(font(), 0.92));
    m_legend->setToolTip(plainToolTip(
        tr("Training is the best model so far, on the rows that it learns from. Validation is on rows that its "
           "networks did not learn from. The temperature sets the size of the steps. The pale band holds the middle "
           "80% of the networks in training, a triangle is a reheat, and a green stripe is fine-tuning.")));

    m_temperature->setAccessibleName(tr("Temperature"));
    m_temperature->setToolTip(tr("Drag to heat or cool the run. It goes on cooling from there."));
    m_temperature->setFixedWidth(110);
    m_temperature->setSingleStep(sliderStepsPerDecade / 4);
    m_temperature->setPageStep(sliderStepsPerDecade);
    setSeries(m_temperature, 1);
    auto* footer = new QHBoxLayout;
    footer->addStrut(m_temperature->sizeHint().height());
    footer->addWidget(m_legend, 1);
    footer->addWidget(m_temperature);
    body()->addWidget(m_chart, 1);
    body()->addLayout(footer);

    connect(m_temperature, &QSlider::actionTriggered, this, [this] {
        m_controller.setTemperature(std::pow(10, 1.0 * m_temperature->sliderPosition() / sliderStepsPerDecade));
    });
    connect(&controller, &TrainingController::shownRunChanged, this, &HistoryPanel::refresh);
    refresh();
}

void HistoryPanel::refresh()
{
    const LiveRun* live = m_controller.live();
    const auto run = m_document.currentRun();
    const auto model = m_controller.shownModel();
    const TrainingOptions& options = live ? live->settings.options : run ? run->options : m_document.project().options;
    std::optional<EnergyUnits> units;
    if (m_showsError && model)
        units = energyUnitsOf(model->encoding, lossOf(options, model->lead().topology));
    m_chart->setHistory(live ? live->history : run ? run->history : std::vector<HistoryPoint>(), units);

    const bool hasEpochs = isBackpropagation(options.trainer);
    const QString stepSize = hasEpochs ? tr("learning rate") : tr("temperature");
    const QString measure = m_showsError ? tr("Error") : hasEpochs ? tr("Loss") : tr("Energy");
    setTitle(tr("%1 and %2").arg(measure, stepSize));
    m_measure->setText(!m_showsError ? tr("Show the error") : hasEpochs ? tr("Show the loss") : tr("Show the energy"));
    QList<Legend::Entry> keys{
        {tr("training %1").arg(units ? toQString(units->name).left(36) : tr("loss")), Tone::Accent},
        {tr("validation"), Tone::Good},
        {stepSize, Tone::Warm}};
    if (hasEpochs)
        keys.removeAt(1);
    m_legend->setEntries(keys);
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
