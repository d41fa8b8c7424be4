#include "ui/panels/network_panel.h"

#include "ui/canvas/network_canvas.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"

#include <QBoxLayout>
#include <QSpinBox>

namespace lehr {
namespace {

constexpr int liveSurveyMilliseconds = 150;

/// One of an automatic model's networks, from 0, as a model of its own.
std::shared_ptr<const Model> memberOf(const Model& model, std::size_t index)
{
    auto group = model.groups.begin();
    for (; index >= group->members.size(); ++group)
        index -= group->members.size();
    return std::make_shared<const Model>(
        Model{model.encoding, {{group->topology, {group->members[index]}, {group->upbringings[index]}}}});
}

} // namespace

NetworkPanel::NetworkPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Network"), parent)
    , m_document(document)
    , m_controller(controller)
    , m_canvas(new NetworkCanvas(document))
    , m_idle(new Label({}, Tone::Warm))
    , m_size(new Label({}, Tone::Muted))
    , m_makeAutomatic(new LinkButton(tr("Let Lehr choose")))
    , m_distil(new LinkButton({}))
    , m_explanation(new Label({}, Tone::Muted))
    , m_member(new QSpinBox)
{
    m_idle->setObjectName("idleNeurons");
    m_idle->setToolTip(tr("A crossed neuron is unused: it gives the same value for every row, so the layer could be "
                          "narrower. A ringed one is saturated: "
                          "it sits where its activation is flat, and so hardly learns."));
    m_size->setObjectName("networkSize");
    addToHeader(m_idle);
    addToHeader(m_size);
    connect(&document, &Document::settingsChanged, this, &NetworkPanel::showSize);
    body()->addWidget(m_canvas, 1);
    createFooter();
    connect(&controller, &TrainingController::stateChanged, this, &NetworkPanel::showSize);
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

void NetworkPanel::createFooter()
{
    m_makeAutomatic->setToolTip(
        plainToolTip(tr("You have chosen the layers, so Lehr trains this one network. Left to itself, it tries several "
                        "and averages the best, which is usually more accurate, and much larger.")));
    connect(m_makeAutomatic, &QPushButton::clicked, this, [this] { LayerEdits(m_document).makeAutomatic(); });
    m_distil->setAccessibleName(tr("Imitate the automatic model"));
    m_distil->setToolTip(plainToolTip(tr("Trains this network on the automatic model's predictions. That is usually "
                                         "more accurate than training it on the table.")));
    connect(m_distil, &QPushButton::clicked, this, [this] { m_controller.start(TrainingController::Start::Distil); });
    m_member->setAccessibleName(tr("Network that is drawn"));
    m_member->setToolTip(tr("The model is the mean of several networks. Choose which of them is drawn."));
    m_member->setPrefix(tr("network "));
    m_member->setMinimum(1);
    m_member->setWrapping(true);
    connect(m_member, &QSpinBox::valueChanged, this, [this] {
        m_surveyed = nullptr;
        survey();
    });
    auto* footer = new QHBoxLayout;
    footer->setSpacing(12);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_explanation, m_distil, m_makeAutomatic, m_member}) {
        widget->setFont(scaledFont(font(), 0.92));
        footer->addWidget(widget, widget == m_explanation ? 1 : 0);
    }
    footer->addStrut(m_member->sizeHint().height());
    body()->addLayout(footer);
}

void NetworkPanel::survey()
{
    std::shared_ptr<const Model> model = m_controller.shownModel();
    if (std::exchange(m_surveyed, model) == model)
        return;
    if (model && model->isRaced()) {
        const QSignalBlocker quiet(m_member);
        m_member->setMaximum(static_cast<int>(model->networkCount()));
        m_member->setSuffix(tr(" of %1").arg(model->networkCount()));
        model = memberOf(*model, m_member->value() - 1);
    }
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
    const Model* const member = m_surveyed ? m_document.automaticModel() : nullptr;
    const NetworkSketch& sketch = m_canvas->sketch();
    const std::size_t weights = member ? m_surveyed->weightCount() : sketch.weightCount();
    const QString count = tr("%1 weights").arg(formatCount(weights));
    const QString bytes = tr("%1B as floats").arg(formatMetric(static_cast<double>(weights * sizeof(float))));
    const bool hasCurves = member ? !member->lead().topology.stage.curves.empty() : project.design.curveKnots > 0;

    setTitle(isChosenByLehr ? tr("Automatic network") : tr("Network"));
    m_size->setVisible(weights > 0 && (member || !isChosenByLehr));
    m_size->setText(
        member ? tr("the mean of %1 networks, with %2 in all").arg(m_surveyed->networkCount()).arg(count)
               : joinDetails({sketch.shape(" : "), hasCurves ? tr("%1 and curves").arg(count) : count, bytes}));
    m_explanation->setText(member           ? (hasCurves ? tr("The boxes show the curves that the inputs pass through.")
                                                         : tr("Edit a layer to train one network of your own."))
                           : isChosenByLehr ? tr("Train picks the layers. Edit one to train a network of your own.")
                           : m_canvas->hasWeights() ? tr("Blue weights are positive, and orange ones negative.")
                                                    : tr("Drag a layer to resize it, or click + to add one."));
    const auto teacher = teacherOf(project);
    m_distil->setText(tr("Train to imitate run %1").arg(teacher ? teacher->number : 0));
    m_distil->setVisible(teacher && project.design.hidden && project.table
                         && m_controller.state() == TrainingController::State::Idle);
    m_makeAutomatic->setVisible(project.design.hidden && project.table);
    m_member->setVisible(member != nullptr);
    m_idle->setText(m_canvas->faces() && !member ? m_canvas->faces()->summary() : QString());
}

} // namespace lehr
