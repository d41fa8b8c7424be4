#include "ui/panels/fit_panel.h"

#include "core/model/linear_fit.h"
#include "ui/common/figure.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QBoxLayout>
#include <QMenu>

#include <algorithm>

namespace lehr {
namespace {

constexpr int liveFitMilliseconds = 120;

/// Few enough, while training, that the plot takes little from the run.
std::size_t rowsToPlot(const Model& model, bool isLive)
{
    if (isLive)
        return std::clamp<std::size_t>(4'000'000 / model.topology.weightCount(), 100, 1500);
    return model.encoding.task == Task::Classification && model.topology.inputCount > 2 ? SIZE_MAX : 3000;
}

} // namespace

FitPanel::FitPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Fit"), parent)
    , m_document(document)
    , m_controller(controller)
    , m_plot(new FitPlot)
    , m_viewButton(new LinkButton({}, Tone::Muted))
    , m_trainingScore(new Figure(Tone::Accent, tr("On the rows that the network learns from.")))
    , m_heldOutScore(new Figure(Tone::Warm, tr("On rows kept out of training: what to expect of new data.")))
    , m_linearScore(new Figure(Tone::Muted, tr("A linear model's score, on the held-out rows if there are any.")))
{
    m_viewButton->setAccessibleName(tr("View of the fit"));
    m_viewButton->setMenu(new QMenu(m_viewButton));
    connect(m_viewButton->menu(), &QMenu::aboutToShow, this, &FitPanel::fillViewMenu);
    addToHeader(m_viewButton);
    m_trainingScore->setAccessibleName(tr("Training score"));
    m_heldOutScore->setAccessibleName(tr("Held-out score"));
    m_linearScore->setAccessibleName(tr("Linear score"));
    auto* figures = new QHBoxLayout;
    for (Figure* figure : {m_trainingScore, m_heldOutScore, m_linearScore})
        figures->addWidget(figure, 1);
    body()->addWidget(m_plot, 1);
    body()->addLayout(figures);

    m_throttle.setInterval(liveFitMilliseconds);
    connect(&m_throttle, &QTimer::timeout, this, [this] {
        if (!m_sampling.isBusy())
            refresh();
    });
    connect(&controller, &TrainingController::stateChanged, this, [this] {
        if (m_controller.live()) {
            m_throttle.start();
        } else {
            m_throttle.stop();
            m_liveScores.reset();
        }
        refresh();
    });
    connect(&document, &Document::replaced, this, [this] {
        m_sampling.cancel();
        m_plotted = nullptr;
        m_chosenView.reset();
        m_target = 0;
        m_viewButton->hide();
        m_plot->setMessage(m_document.project().table ? QString() : tr("This project was saved without its data."));
    });
    connect(&document, &Document::datasetChanged, this, &FitPanel::refresh);
    connect(&document, &Document::runsChanged, this, &FitPanel::refresh);
    connect(&m_sampling, &BackgroundTask::failed, m_plot, &FitPlot::setMessage);
}

void FitPanel::refresh()
{
    const LiveRun* live = m_controller.live();
    if (const auto run = m_document.currentRun(); run && !live) {
        showScores(run->model.encoding.task, run->summary.scores, run->summary.baselines.linear);
        if (m_document.project().table)
            plot(m_controller.shownModel(), m_document.datasetFor(*run));
        return;
    }
    std::shared_ptr<const Dataset> dataset = live ? live->dataset : m_document.dataset();
    fitBaseline(dataset);
    showScores(dataset ? dataset->encoding.task : Task::Regression, m_liveScores, m_baseline.scores);
    if (const auto model = live && live->progress.best ? live->progress.best : m_baseline.model)
        plot(model, [rows = std::move(dataset)] { return rows; });
}

void FitPanel::fitBaseline(const std::shared_ptr<const Dataset>& dataset)
{
    if (dataset == m_baseline.dataset)
        return;
    m_baseline = {dataset};
    m_baselineFitting.cancel();
    if (!dataset)
        return;
    m_baselineFitting.start(
        [dataset](const std::stop_token&) {
            const auto model = std::make_shared<const Model>(fitLinearModel(*dataset));
            return Baseline{dataset, model, score(*model, *dataset)};
        },
        [this](Baseline baseline) {
            m_baseline = std::move(baseline);
            refresh();
        });
}

void FitPanel::plot(const std::shared_ptr<const Model>& model, const DatasetSource& source)
{
    if (std::exchange(m_plotted, model) == model)
        return;
    const bool isBaseline = model == m_baseline.model;
    const bool isLive = m_controller.live() && !isBaseline;
    m_sampling.start(
        [model, source, isLive, target = m_target](const std::stop_token&) {
            const std::shared_ptr<const Dataset> dataset = source();
            const std::size_t rows = rowsToPlot(*model, isLive);
            return std::pair(FitSample::take(*model, *dataset, target, rows),
                             isLive ? std::optional(score(*model, thinned(*dataset, rows))) : std::nullopt);
        },
        [this, isBaseline](std::pair<FitSample, std::optional<Scores>> result) {
            if (result.second && m_controller.live()) {
                m_liveScores = result.second;
                showScores(result.first.encoding.task, m_liveScores, m_baseline.scores);
            }
            showSample(std::move(result.first), isBaseline);
        });
}

void FitPanel::showSample(FitSample sample, bool isBaseline)
{
    const QList<FitPlot::View> views = FitPlot::viewsOf(sample);
    const FitPlot::View view = m_chosenView && views.contains(*m_chosenView) ? *m_chosenView : views.front();
    m_viewButton->setText(FitPlot::nameOf(view));
    m_viewButton->show();
    m_plot->setSample(std::move(sample), view, isBaseline);
}

void FitPanel::showScores(Task task, const std::optional<Scores>& network, const std::optional<Scores>& linear)
{
    const bool hasClasses = task == Task::Classification;
    const Scores scores = network.value_or(Scores{});
    const Scores line = linear.value_or(Scores{});
    m_trainingScore->set(hasClasses ? tr("Training accuracy") : tr("Training RMSE"), formatScore(scores.training));
    m_heldOutScore->set(hasClasses ? tr("Held-out accuracy") : tr("Held-out RMSE"),
                        formatScore(scores.heldOut.value_or(Metrics{})));
    m_linearScore->set(tr("A straight line"), formatScore(line.heldOut.value_or(line.training)));
}

void FitPanel::fillViewMenu()
{
    QMenu* menu = m_viewButton->menu();
    menu->clear();
    if (!m_plot->sample())
        return;
    const FitSample& sample = *m_plot->sample();
    const auto add = [&](const QString& text, bool checked, const std::function<void()>& choose) {
        QAction* action = menu->addAction(plainMenuText(text), this, [this, choose] {
            choose();
            m_plotted = nullptr;
            refresh();
        });
        action->setCheckable(true);
        action->setChecked(checked);
    };
    for (const FitPlot::View view : FitPlot::viewsOf(sample))
        add(FitPlot::nameOf(view), FitPlot::nameOf(view) == m_viewButton->text(),
            [this, view] { m_chosenView = view; });
    menu->addSeparator();
    const std::vector<Feature>& targets = sample.encoding.targets;
    for (int target = 0; targets.size() > 1 && target < std::ssize(targets); ++target)
        add(toQString(targets[target].name), target == sample.target, [this, target] { m_target = target; });
}

} // namespace lehr
