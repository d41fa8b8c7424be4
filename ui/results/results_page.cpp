#include "ui/results/results_page.h"

#include "core/data/column_units.h"
#include "core/model/headline.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"
#include "ui/charts/fit_plot.h"
#include "ui/charts/legend.h"
#include "ui/common/advice.h"
#include "ui/common/card_splitter.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/messages.h"
#include "ui/common/segmented_switch.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"
#include "ui/help/manual_window.h"
#include "ui/results/curve_sheet.h"
#include "ui/results/report.h"
#include "ui/results/run_results.h"
#include "ui/results/search_dialog.h"
#include "ui/results/table_view.h"
#include "ui/results/threshold_panel.h"
#include "ui/results/what_if_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>
#include <QStackedLayout>
#include <numeric>

namespace lehr {

ResultsPage::ResultsPage(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_states(new QStackedLayout(this))
    , m_errorViews(new QStackedLayout(new QWidget))
    , m_description(new Label({}, Tone::Muted))
    , m_warnings(new Label({}, Tone::Warm))
    , m_target(new QComboBox)
    , m_scores(new TableView(tr("Table of scores")))
    , m_importance(new TableView(tr("Table of inputs")))
    , m_curves(new CurveSheet)
    , m_worstRows(new TableView(tr("Table of the worst rows")))
    , m_classScores(new TableView(tr("Table of classes")))
    , m_residuals(new ResidualCard(tr("Plot of the residuals"), document.selection()))
    , m_histogram(new SeriesPlot(tr("Histogram of the residuals")))
    , m_overTime(new SeriesPlot(tr("Plot over time")))
    , m_confusion(new FitPlot)
    , m_whatIf(new WhatIfPanel(document))
    , m_coverage(new Label)
    , m_threshold(new ThresholdPanel)
{
    auto* empty =
        new Label(tr("Train a network. Its scores, its mistakes and what it depends on will be here."), Tone::Muted);
    empty->setAlignment(Qt::AlignCenter);
    m_states->addWidget(empty);

    m_residuals->addPlot(m_histogram);
    m_errorViews->addWidget(m_residuals);
    m_errorViews->addWidget(createClassesCard());
    m_worstRows->setToolTip(plainToolTip(tr("The rows that the model misses by most. Check them for mistakes in the "
                                            "data. Row 1 is the first row under the header.")));
    auto* worst = new Card(tr("Worst rows"));
    worst->body()->addWidget(m_worstRows, 1);
    setHelpTopic(this, "guide.md#results");
    setHelpTopic(m_whatIf, "guide.md#what-if");
    QSplitter* left = cardSplitter("resultsLeft", Qt::Vertical, {{createScoresCard(), 27}, {createInputsCard(), 23}});
    QSplitter* middle = cardSplitter("resultsMiddle", Qt::Vertical,
                                     {{createTimeCard(), 34}, {m_errorViews->parentWidget(), 27}, {worst, 23}});
    auto* cards = new QWidget;
    fillPage(cards, cardSplitter("results", Qt::Horizontal, {{left, 31}, {middle, 45}, {m_whatIf, 24}}));
    m_states->addWidget(cards);
    connect(m_whatIf, &WhatIfPanel::enlarged, this, [left, middle](bool isLarge) {
        left->setVisible(!isLarge);
        middle->setVisible(!isLarge);
    });
    connect(&document, &Document::driftChanged, this, &ResultsPage::showWarnings);

    connect(&document, &Document::replaced, this, [this] {
        m_examining.cancel();
        m_run = nullptr;
    });
    connect(&document, &Document::runsChanged, this, &ResultsPage::refresh);
    connect(m_whatIf, &WhatIfPanel::searchRequested, this, [this] {
        SearchDialog* dialog = SearchDialog::showFor(m_document, window());
        connect(dialog, &SearchDialog::rowChosen, m_whatIf, &WhatIfPanel::showRow, Qt::UniqueConnection);
    });
    connect(&m_examining, &BackgroundTask::failed, this, &ResultsPage::clearResults);
}

void ResultsPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

QWidget* ResultsPage::createScoresCard()
{
    auto* report = new LinkButton(tr("Save a report…"));
    report->setToolTip(tr("One HTML or PDF file with the data, the network, the settings and these results."));
    connect(report, &QPushButton::clicked, this, [this] { saveReport(m_document, window()); });
    m_target->setAccessibleName(tr("Target to examine"));
    m_target->setToolTip(tr("The target that the rest of this page is about."));
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->setMinimumContentsLength(12);
    connect(m_target, &QComboBox::activated, this, &ResultsPage::examine);
    m_scores->setToolTip(plainToolTip(
        tr("Held-out rows were never trained on, so they show what to expect on new data. RMSE and MAE are the typical "
           "size of a miss; R² is 1 for a perfect fit and 0 for a useless one. For log loss, lower is better.")));
    m_warnings->setObjectName("resultWarnings");
    for (Label* text : {m_description, m_coverage, m_warnings}) {
        text->setFont(scaledFont(font(), 0.92));
        text->setWordWrap(true);
    }
    auto* card = new Card(tr("Scores"));
    card->addToHeader(m_target);
    card->addToHeader(report);
    card->body()->addWidget(m_description);
    card->body()->addWidget(m_scores, 1);
    m_coverage->setObjectName("coverage");
    card->body()->addWidget(m_coverage);
    card->body()->addWidget(m_warnings);
    return card;
}

QWidget* ResultsPage::createInputsCard()
{
    m_importance->setToolTip(plainToolTip(
        tr("An estimate of how much worse the model would be if an input were not measured. Inputs that can stand in "
           "for one another are grouped: each alone may cost little, and all of them much.")));
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_curves);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->viewport()->setAutoFillBackground(false);
    m_curves->setAutoFillBackground(false);

    auto* card = new Card(tr("Which inputs matter"));
    setHelpTopic(card, "guide.md#which-inputs-matter");
    m_inputViews = new QStackedLayout;
    card->body()->addLayout(m_inputViews, 1);
    m_inputViews->addWidget(m_importance);
    m_inputViews->addWidget(scroller);
    m_inputSwitch = new SegmentedSwitch;
    m_inputSwitch->setAccessibleName(tr("View of the inputs"));
    m_inputSwitch->setToolTip(tr("Show how much each input matters, or the curve that the model learnt for it."));
    m_inputSwitch->addTab(tr("Ranking"));
    connect(m_inputSwitch, &QTabBar::currentChanged, m_inputViews, &QStackedLayout::setCurrentIndex);
    card->addToHeader(m_inputSwitch);
    return card;
}

QWidget* ResultsPage::createTimeCard()
{
    auto* train = new LinkButton(tr("Train on the free run"));
    train->setToolTip(plainToolTip(tr("Goes on from this model, and minimises the error of the orange line in place of "
                                      "the blue one's. The result is a new run.")));
    connect(train, &QPushButton::clicked, this, &ResultsPage::freeRunTrainingRequested);
    m_overTime->setToolTip(plainToolTip(tr("One step predicts each row from the measured rows before it. The free run "
                                           "starts from the truth once, and then has only its own predictions.")));
    auto* card = new Card(tr("Over time"));
    setHelpTopic(card, "logs.md#the-free-run");
    card->addToHeader(
        new Legend({{tr("measured"), Tone::Muted}, {tr("one step"), Tone::Accent}, {tr("free run"), Tone::Warm}}));
    card->addToHeader(train);
    card->body()->addWidget(m_overTime, 1);
    return m_timeCard = card;
}

QWidget* ResultsPage::createClassesCard()
{
    m_confusion->setAccessibleName(tr("Confusion matrix"));
    m_classScores->setToolTip(
        plainToolTip(tr("Precision is the share of the rows predicted as a class that truly have it. Recall is the "
                        "share of the rows of a class that were predicted as it.")));
    auto* card = new Card(tr("Classes"));
    auto* parts = new QVBoxLayout(new QWidget);
    parts->setContentsMargins({});
    parts->addWidget(m_confusion, 3);
    parts->addWidget(m_classScores, 2);
    auto* views = new QStackedLayout;
    card->body()->addLayout(views, 1);
    views->addWidget(parts->parentWidget());
    views->addWidget(m_threshold);
    m_classSwitch = new SegmentedSwitch;
    m_classSwitch->setAccessibleName(tr("View of the classes"));
    m_classSwitch->setToolTip(tr("Show which classes are confused, or choose the threshold between the two."));
    m_classSwitch->addTab(tr("Mistakes"));
    connect(m_classSwitch, &QTabBar::currentChanged, views, &QStackedLayout::setCurrentIndex);
    connect(m_threshold, &ThresholdPanel::thresholdChosen, this, &ResultsPage::chooseThreshold, Qt::QueuedConnection);
    setHelpTopic(m_threshold, "uncertainty.md#the-threshold");
    card->addToHeader(m_classSwitch);
    return card;
}

void ResultsPage::refresh()
{
    const std::shared_ptr<const Run> run = m_document.currentRun();
    m_states->setCurrentIndex(run ? 1 : 0);
    if (!isVisible() || !run || std::exchange(m_run, run) == run)
        return;
    const std::vector<Feature>& targets = run->model.encoding.targets;
    m_description->setText(
        joinDetails({tr("Run %1").arg(run->number), runName(*run),
                     run->model.isRaced() ? QString() : toQString(run->model.lead().topology.shape()),
                     targets.size() == 1 ? toQString(nameWithUnit(targets.front())) : QString(), toQString(run->note),
                     toQString(exclusionsInWords(run->summary.scores))})
        + (run->summary.recipe.empty() ? QString() : '\n' + toQString(run->summary.recipe)));
    m_scores->setTable(RunResults::scores(*run));
    m_coverage->setMessage(RunResults::coverage(*run), run->model.calibration ? Tone::Text : Tone::Muted);
    m_coverage->setVisible(!m_coverage->text().isEmpty());
    m_target->clear();
    for (const Feature& target : targets)
        m_target->addItem(toQString(target.name));
    m_target->setVisible(targets.size() > 1);
    m_timeCard->setVisible(run->model.encoding.lookback && !targets.front().isCategory());
    m_whatIf->setSearchable(!run->model.encoding.lookback);
    m_errorViews->setCurrentIndex(targets.front().isCategory() ? 1 : 0);
    examine();
}

void ResultsPage::examine()
{
    m_examining.cancel();
    if (!m_document.project().table) {
        clearResults(tr("This project was saved without its data."));
        std::vector<std::size_t> inputs(m_run->model.encoding.inputs.size());
        std::iota(inputs.begin(), inputs.end(), 0);
        if (m_run->model.domain)
            m_whatIf->explore(std::make_shared<const WhatIfExplorer>(m_run->model), m_target->currentIndex(), inputs);
        return;
    }
    clearResults(tr("Working…"));
    using Examined = std::pair<RunResults, std::shared_ptr<const WhatIfExplorer>>;
    m_examining.start(
        [run = m_run, project = m_document.project(), source = m_document.datasetFor(*m_run),
         target = m_target->currentIndex()](const std::stop_token& stop) {
            return Examined(RunResults(*run, source(), target, stop),
                            std::make_shared<const WhatIfExplorer>(modelWithDomain(project, *run)));
        },
        [this](const Examined& examined) {
            showResults(examined.first);
            m_whatIf->explore(examined.second, examined.first.sample().target, rankedInputs(examined.first.ranking()),
                              examined.first.inputRows());
        });
}

void ResultsPage::chooseThreshold(double threshold)
{
    std::shared_ptr<const Run> amended;
    if (runAndWait(window(), tr("The threshold was not changed."),
                   [&, project = m_document.project()] { amended = withThreshold(project, threshold); }))
        m_document.amendRun(tr("Set Threshold"), amended);
}

void ResultsPage::showResults(const RunResults& results)
{
    m_caveat = results.caveat();
    showWarnings();
    m_importance->setTable(results.importance(), results.importanceBars());
    m_curves->setCurves(results.curves(), m_run->model.encoding.inputs);
    if (results.curves().empty())
        m_inputSwitch->removeTab(1);
    else if (m_inputSwitch->count() == 1)
        m_inputSwitch->addTab(tr("Curves"));
    m_worstRows->setTable(results.worstRows());
    m_worstRows->linkRows(m_document.selection(), results.worstTableRows());
    if (m_run->model.encoding.targets.front().levelCount() != 2)
        m_classSwitch->removeTab(1);
    else
        m_threshold->showRun(*m_run, results.rocCurves().first, results.rocCurves().second);
    if (m_run->model.encoding.targets.front().levelCount() == 2 && m_classSwitch->count() == 1)
        m_classSwitch->addTab(tr("Threshold"));
    if (results.sample().hasClasses()) {
        m_confusion->setSample(results.sample(), FitPlot::View::Confusion);
        m_classScores->setTable(results.classScores());
    } else {
        m_residuals->showRun(results.sheets(), m_run, results.sample().target);
        m_histogram->setContent(results.residualHistogram());
        m_overTime->setContent(results.overTime());
    }
}

void ResultsPage::showWarnings()
{
    QStringList sentences = m_run ? inWindowTerms(warningsOf(*m_run)) : QStringList();
    sentences << (m_document.drift() ? toQString(m_document.drift()->sentences) : m_caveat);
    m_warnings->setText(sentences.join(' ').trimmed());
    m_warnings->setVisible(!m_warnings->text().isEmpty());
}

void ResultsPage::clearResults(const QString& reason)
{
    m_caveat.clear();
    showWarnings();
    for (TableView* table : {m_importance, m_worstRows, m_classScores})
        table->setTable({});
    m_curves->setCurves({}, {});
    m_residuals->showMessage(reason);
    m_histogram->setContent({});
    m_overTime->setContent({.emptyText = reason});
    m_confusion->setMessage(reason);
    m_whatIf->explore(nullptr, 0, {});
}

} // namespace lehr
