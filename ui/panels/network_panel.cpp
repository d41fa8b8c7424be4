#include "ui/panels/network_panel.h"

#include "ui/canvas/network_canvas.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"

#include <QBoxLayout>

namespace lehr {
namespace {

constexpr int liveSurveyMilliseconds = 150;

} // namespace

NetworkPanel::NetworkPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Network"), parent)
    , m_document(document)
    , m_controller(controller)
    , m_canvas(new NetworkCanvas(document))
    , m_idle(new Label({}, Tone::Warm))
    , m_size(new Label({}, Tone::Muted))
    , m_makeAutomatic(new LinkButton(tr("Let Lehr choose")))
{
    m_idle->setObjectName("idleNeurons");
    m_idle->setToolTip(
        tr("A crossed neuron is dead: it gives the same value for every row. A ringed one is saturated."));
    m_size->setObjectName("networkSize");
    addToHeader(m_idle);
    addToHeader(m_size);
    addToHeader(m_makeAutomatic);
    m_makeAutomatic->setToolTip(
        plainToolTip(tr("You have chosen the layers, so Lehr trains this one network. Left to itself, it tries several "
                        "and averages the best, which is usually more accurate, and much larger.")));
    connect(m_makeAutomatic, &QPushButton::clicked, this, [&document] { LayerEdits(document).makeAutomatic(); });
    connect(&document, &Document::settingsChanged, this, &NetworkPanel::showSize);
    body()->addWidget(m_canvas, 1);
    connect(m_canvas, &NetworkCanvas::sketchChanged, this, &NetworkPanel::showSize);

    m_throttle.setInterval(liveSurveyMilliseconds);
    connect(&m_throttle, &QTimer::timeout, this, [this] {
        if (!m_surveying.isBusy())
            survey();
    });
    connect(&controller, &TrainingController::shownRunChanged, this, [this] {
        if (!m_controller.live()) {
            m_throttle.stop();
            survey();
        } else if (!m_throttle.isActive()) {
            m_throttle.start();
        }
    });
    connect(&document, &Document::replaced, this, [this] { // The same model may now have other rows.
        m_surveyed = nullptr;
        m_canvas->setModel(nullptr);
    });
    connect(&m_surveying, &BackgroundTask::failed, this, [this] { showFaces(nullptr); });
}

void NetworkPanel::survey()
{
    const std::shared_ptr<const Model> model = m_controller.shownModel();
    if (std::exchange(m_surveyed, model) == model)
        return;
    m_canvas->setModel(model);
    const LiveRun* live = m_controller.live();
    if (!model || !m_document.project().table) {
        m_surveying.cancel();
        showFaces(nullptr);
        return;
    }
    const DatasetSource source = live ? DatasetSource([dataset = live->dataset] { return dataset; })
                                      : m_document.datasetFor(*m_document.currentRun());
    m_surveying.start(
        [model, source](const std::stop_token&) {
            return std::make_shared<const NeuronFaces>(surveyNeurons(*model, source()->training));
        },
        [this](std::shared_ptr<const NeuronFaces> faces) { showFaces(std::move(faces)); });
}

void NetworkPanel::showFaces(std::shared_ptr<const NeuronFaces> faces)
{
    m_canvas->setFaces(std::move(faces));
    showSize();
}

void NetworkPanel::showSize()
{
    const Project& project = m_document.project();
    const bool isChosenByLehr = isAutomatic(project.design, project.options);
    const Model* const model = m_document.automaticModel();
    const NetworkSketch& sketch = m_canvas->sketch();
    const std::size_t weights = model ? model->weightCount() : sketch.weightCount();
    const QString count = tr("%1 weights").arg(formatCount(weights));
    const QString bytes = tr("%1B as floats").arg(formatMetric(static_cast<double>(weights * sizeof(float))));
    const bool hasCurves = model ? !model->lead().topology.stage.curves.empty() : project.design.curveKnots > 0;
    setTitle(isChosenByLehr ? tr("Automatic network") : tr("Network"));
    m_size->setVisible(weights > 0);
    m_size->setText(model ? joinDetails({(hasCurves ? tr("one of %1 networks, with curves") : tr("one of %1 networks"))
                                             .arg(model->networkCount()),
                                         tr("%1 in all").arg(count)})
                    : isChosenByLehr ? tr("Train picks the layers. Edit them to use your own.")
                                     : joinDetails({sketch.shape(" : "),
                                                    hasCurves ? tr("%1 and curves").arg(count) : count, bytes}));
    m_makeAutomatic->setVisible(project.design.hidden && project.table);
    m_idle->setText(m_canvas->faces() && !model ? m_canvas->faces()->summary() : QString());
}

} // namespace lehr
