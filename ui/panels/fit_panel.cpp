#include "ui/panels/fit_panel.h"

#include "core/compute/scoring.h"
#include "core/model/linear_fit.h"
#include "ui/common/figure.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QBoxLayout>
#include <QMenu>
#include <QSpinBox>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int liveFitMilliseconds = 120;

/// Few enough, while training, that the plot takes little from the run.
std::size_t rowsToPlot(const Model& model, bool isLive)
{
    return isLive ? std::clamp<std::size_t>(4'000'000 / model.multiplyAddCount(), 500, 1500) : SIZE_MAX;
}

} // namespace

FitPanel::FitPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Fit"), parent)
    , m_document(document)
    , m_controller(controller)
    , m_plot(new FitPlot)
    , m_viewButton(new LinkButton({}, Tone::Muted))
    , m_trainingScore(new Figure(Tone::Accent, tr("The score on the rows that the network learns from. RMSE is the "
                                                  "root mean square error: the typical size of a miss.")))
    , m_heldOutScore(new Figure(
          Tone::Warm, tr("The score on rows that were kept out of training. This is what to expect on new data.")))
    , m_linearScore(new Figure(Tone::Muted, tr("A linear model's score, on the held-out rows if there are any.")))
    , m_constantScore(new Figure(Tone::Muted, tr("The score of always predicting the mean, or the commonest class. "
                                                 "With lags, that of repeating the last value.")))

    , m_probeRow(new QSpinBox)
    , m_probeAnswer(new Label)
{
    m_viewButton->setAccessibleName(tr("View of the fit"));
    m_viewButton->setToolTip(tr("Choose another view of the fit, or another target."));
    m_viewButton->setMenu(new QMenu(m_viewButton));
    connect(m_viewButton->menu(), &QMenu::aboutToShow, this, &FitPanel::fillViewMenu);
    addToHeader(m_viewButton);
    m_trainingScore->setAccessibleName(tr("Training score"));
    m_heldOutScore->setAccessibleName(tr("Held-out score"));
    m_linearScore->setAccessibleName(tr("Linear score"));
    m_constantScore->setAccessibleName(tr("Constant score"));
    auto* figures = new QHBoxLayout;
    figures->setSpacing(4);
    for (Figure* figure : {m_trainingScore, m_heldOutScore, m_linearScore, m_constantScore})
        figures->addWidget(figure, figure == m_trainingScore || figure == m_heldOutScore ? 3 : 2);

    m_probeRow->setAccessibleName(tr("Probe row"));
    m_probeRow->setToolTip(tr("A row whose prediction to watch. Clicking a point chooses it too."));
    m_probeRow->setPrefix(tr("row "));
    m_probeRow->setMinimum(1);
    m_probeAnswer->setObjectName("probeAnswer");
    for (QWidget* small : std::initializer_list<QWidget*>{m_probeRow, m_probeAnswer})
        small->setFont(scaledFont(font(), 0.92));
    connect(m_probeRow, &QSpinBox::valueChanged, this, &FitPanel::probe);
    m_plot->shareSelection(document.selection());
    connect(m_plot, &FitPlot::rowClicked, this,
            [this](std::uint32_t row) { m_probeRow->setValue(static_cast<int>(row) + 1); });
    auto* probe = new QHBoxLayout;
    probe->addWidget(m_probeRow);
    probe->addWidget(m_probeAnswer, 1);

    body()->addWidget(m_plot, 1);
    body()->addLayout(probe);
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
            m_liveScores = {};
        }
        refresh();
    });
    connect(&document, &Document::replaced, this, [this] {
        m_sampling.cancel();
        m_probing.cancel();
        m_plotted = nullptr;
        m_chosenView.reset();
        m_target = 0;
        m_viewButton->hide();
        const auto& table = m_document.project().table;
        const QSignalBlocker quiet(m_probeRow);
        m_probeRow->setRange(1, table ? static_cast<int>(table->rowCount()) : 1);
        m_probeRow->setValue(1);
        m_probeRow->setVisible(table != nullptr);
        m_probeAnswer->clear();
        m_plot->setMessage(table ? QString() : tr("This project was saved without its data."));
    });
    connect(&document, &Document::datasetChanged, this, &FitPanel::refresh);
    connect(&document, &Document::runsChanged, this, &FitPanel::refresh);
    connect(&m_sampling, &BackgroundTask::failed, m_plot, &FitPlot::setMessage);
}

void FitPanel::refresh()
{
    const LiveRun* live = m_controller.live();
    const auto run = live ? nullptr : m_document.currentRun();
    if (run) {
        showScores(run->model.encoding, run->summary.scores, run->summary.baselines);
        if (m_document.project().table)
            plot(m_controller.shownModel(), m_document.datasetFor(*run));
        return;
    }
    std::shared_ptr<const Dataset> dataset = live ? live->dataset : m_document.dataset();
    fitBaseline(dataset);
    showScores(dataset ? dataset->encoding : Encoding(), m_liveScores, m_baseline.scores);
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
            return Baseline{dataset, model, scoreBaselines(*dataset)};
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
    m_plottedRows = source;
    const bool isBaseline = model == m_baseline.model;
    const bool isLive = m_controller.live() && !isBaseline;
    struct Result {
        FitSample sample;
        std::optional<Scores> scores;
    };
    m_sampling.start(
        [model, source, isLive, target = m_target](const std::stop_token&) {
            const std::shared_ptr<const Dataset> dataset = source();
            const std::size_t rows = rowsToPlot(*model, isLive);
            const bool isSharp = !isLive && model->multiplyAddCount() < 3000;
            Result result{FitSample::take(*model, *dataset, target, rows, isSharp ? 192 : 64)};

            if (isLive) {
                result.scores = score(*model, thinned(*dataset, rows));
                result.sample.withAllRows = [=] { return FitSample::take(*model, *dataset, target, SIZE_MAX); };
            }
            return result;
        },
        [this, isBaseline](Result result) {
            if (result.scores && m_controller.live()) {
                m_liveScores = *result.scores;
                showScores(result.sample.encoding, m_liveScores, m_baseline.scores);
            }
            showSample(std::move(result.sample), isBaseline);
            probe();
        });
}

void FitPanel::replot()
{
    m_plotted = nullptr;
    refresh();
}

void FitPanel::probe()
{
    if (!m_plotted || !m_plot->sample())
        return;
    m_probing.start(
        [model = m_plotted, source = m_plottedRows, target = m_target,
         row = m_probeRow->value() - 1](const std::stop_token&) {
            return FitSample::probe(*model, *source(), std::min<int>(target, std::ssize(model->encoding.targets) - 1),
                                    row);
        },
        [this, isBaseline = m_plotted == m_baseline.model,
         encoding = m_plotted->encoding](std::optional<FitSample::Point> point) {
            if (point && isBaseline)
                point->predicted = notMeasured;
            if (m_plot->sample() && m_plot->sample()->encoding == encoding)
                showProbe(point);
        });
}

void FitPanel::showProbe(const std::optional<FitSample::Point>& point)
{
    m_plot->setProbe(point);
    if (!point) {
        m_probeAnswer->setMessage(tr("is neither trained on nor held out"), Tone::Muted);
        return;
    }
    const Feature& target = m_plot->sample()->encoding.targets[m_plot->sample()->target];
    const QString measured = formatValue(target, point->measured);
    const QString predicted = formatValue(target, point->predicted);
    if (std::isnan(point->predicted))
        m_probeAnswer->setMessage(tr("measured %1").arg(measured), Tone::Muted);
    else if (!target.isCategory())
        m_probeAnswer->setMessage(tr("predicted %1, measured %2").arg(predicted, measured), Tone::Muted);
    else if (point->residual == 0)
        m_probeAnswer->setMessage(tr("right: %1, with probability %2").arg(predicted, formatPercent(1 - point->miss)),
                                  Tone::Good);
    else
        m_probeAnswer->setMessage(tr("wrong: predicted %1, truly %2").arg(predicted, measured), Tone::Bad);
}

void FitPanel::showSample(FitSample sample, bool isBaseline)
{
    const QList<FitPlot::View> views = FitPlot::viewsOf(sample);
    const FitPlot::View view = m_chosenView && views.contains(*m_chosenView) ? *m_chosenView : views.front();
    const std::vector<Feature>& targets = sample.encoding.targets;
    // The scores below the plot are that target's too.
    m_viewButton->setText(
        joinDetails({FitPlot::nameOf(view),
                     targets.size() > 1 ? plainMenuText(toQString(targets[sample.target].name).left(16)) : QString()}));
    m_viewButton->show();
    m_plot->setSample(std::move(sample), view, isBaseline);
}

void FitPanel::showScores(const Encoding& encoding, const Scores& network, const Baselines& baselines)
{
    const LiveRun* live = m_controller.live();
    const auto run = m_document.currentRun();
    const Loss loss = (live  ? live->settings.options
                       : run ? run->options
                             : m_document.project().options)
                          .loss.value_or(Loss::Mse);
    const auto format = [&](const Metrics& metrics) { return formatScore(metrics, loss, m_target); };
    const auto judged = [&](const Scores& scores) { return format(scores.judged()); };
    const QString measure = encoding.task == Task::Classification ? QString()
                            : loss == Loss::Max                   ? tr("worst")
                                                                  : tr("RMSE");
    m_trainingScore->set(tr("Training %1").arg(measure).trimmed(), format(network.training));
    m_heldOutScore->set(tr("Held-out %1").arg(measure).trimmed(), format(network.heldOut.value_or(Metrics{})));
    m_linearScore->set(tr("Linear"), judged(baselines.linear));
    m_constantScore->set(baselines.persistence ? tr("Last value") : tr("Constant"),
                         judged(baselines.persistence.value_or(baselines.constant)));
    if (!encoding.targets.empty())
        emit scoresChanged(encoding, loss, network, baselines);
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
            replot();
        });
        action->setCheckable(true);
        action->setChecked(checked);
    };
    for (const FitPlot::View view : FitPlot::viewsOf(sample))
        add(FitPlot::nameOf(view), m_viewButton->text().startsWith(FitPlot::nameOf(view)),
            [this, view] { m_chosenView = view; });
    menu->addSeparator();
    const std::vector<Feature>& targets = sample.encoding.targets;
    for (int target = 0; targets.size() > 1 && target < std::ssize(targets); ++target)
        add(toQString(targets[target].name), target == sample.target, [this, target] { m_target = target; });
}

} // namespace lehr
