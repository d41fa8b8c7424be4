#include "ui/compare/shrink_dialog.h"

#include "core/study/shrink.h"
#include "core/study/study_text.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/compare/study_chart.h"
#include "ui/compare/study_export.h"
#include "ui/compare/study_table.h"
#include "ui/export/chip_list.h"
#include "ui/help/manual_window.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace lehr {

ShrinkDialog::ShrinkDialog(Document& document, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_session(new StudySession(document, StudySession::Kind::SizeSearch, this))
    , m_tolerance(new QLineEdit)
    , m_metric(new QComboBox)
    , m_rounds(new QLineEdit)
    , m_chip(createChipList(m_session->view().study.settings.chip))
    , m_flash(new QLineEdit)
    , m_cycles(new QLineEdit)
    , m_search(new QPushButton)
    , m_verdict(new Label)
{
    setWindowTitle(tr("Find the Smallest Network"));
    setHelpTopic(this, "compare.md#the-smallest-network");
    auto* chart = new StudyChart(*m_session, StudyPlot::Sizes);
    auto* chartCard = new Card(titleOf(StudyPlot::Sizes));
    chartCard->addToHeader(new Label(tr("click a point to use it"), Tone::Muted));
    chartCard->body()->addWidget(chart, 1);
    auto* table = new StudyTable(*m_session, StudySession::Kind::SizeSearch);
    table->setAccessibleName(tr("List of sizes"));
    auto* tableCard = new Card(tr("Sizes tried"));
    tableCard->addToHeader(createStudyExport(*m_session, {StudyPlot::Sizes}));
    tableCard->body()->addWidget(table, 1);
    auto* cards = new QHBoxLayout;
    cards->addWidget(chartCard, 2);
    cards->addWidget(tableCard, 3);

    m_verdict->setObjectName("shrinkVerdict");
    m_verdict->setWordWrap(true);
    auto* close = new QPushButton(tr("Close"));
    close->setToolTip(tr("The results stay in the project."));
    close->setAutoDefault(false);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_verdict, 1);
    foot->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(cardGap);
    layout->addLayout(createControls());
    layout->addLayout(createChipControls());
    layout->addLayout(cards, 1);
    layout->addLayout(foot);
    m_tolerance->setFocus();
    resize(1200, 620);

    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(chart, &StudyChart::entryClicked, m_session, &StudySession::adopt);
    connect(m_search, &QPushButton::clicked, this, &ShrinkDialog::startOrStop);
    connect(m_session, &StudySession::changed, this, &ShrinkDialog::showState);
    connect(m_session, &StudySession::failed, this,
            [this](const QString& text) { m_verdict->setMessage(text, Tone::Bad); });
    showState();
}

void ShrinkDialog::showFor(Document& document, QWidget* window)
{
    auto* dialog = new ShrinkDialog(document, window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QLayout* ShrinkDialog::createControls()
{
    const StudySettings& last = m_session->view().study.settings;
    const auto& dataset = m_document.dataset();
    const bool hasClasses = dataset && dataset->encoding.task == Task::Classification;
    const bool hasSeveralTargets = dataset && dataset->encoding.targets.size() > 1;
    m_metric->setAccessibleName(tr("Error to bound"));
    m_metric->setToolTip(tr("Which kind of error must stay within the tolerance."));
    m_metric->addItems(hasClasses ? QStringList{tr("Error rate")} : QStringList{tr("RMSE"), tr("Worst error")});
    m_metric->setCurrentIndex(hasClasses ? 0 : static_cast<int>(last.metric));
    m_metric->setMinimumWidth(9 * fontMetrics().horizontalAdvance('M'));
    m_tolerance->setAccessibleName(tr("Tolerance"));
    m_tolerance->setToolTip(tr("The largest error that is good enough, on rows that the network did not learn from."));
    m_tolerance->setPlaceholderText(hasClasses          ? tr("from 0 to 1")
                                    : hasSeveralTargets ? tr("in standard deviations")
                                                        : tr("in the target's units"));
    m_tolerance->setText(last.tolerance ? QString::number(*last.tolerance) : QString());
    m_tolerance->setFixedWidth(13 * fontMetrics().horizontalAdvance('M'));
    m_rounds->setAccessibleName(tr("Rounds for each size"));
    m_rounds->setToolTip(tr("How long each size is trained. More rounds may find a smaller network."));
    m_rounds->setText(QString::number(last.rounds.value_or(defaultShrinkRounds)));
    m_rounds->setFixedWidth(5 * fontMetrics().horizontalAdvance('M'));
    m_search->setAccessibleName(tr("Start or stop the search"));
    m_search->setToolTip(tr("Trains ever larger networks, until one is good enough."));
    m_search->setDefault(true);
    m_search->setMinimumWidth(96);
    setPrimary(m_search);

    auto* row = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_metric, new Label(tr("at most")), m_tolerance,
                                                           new Label(tr("training each size for")), m_rounds,
                                                           new Label(tr("rounds")), m_search})
        row->addWidget(widget);
    row->addStretch();
    return row;
}

QLayout* ShrinkDialog::createChipControls()
{
    const StudySettings& last = m_session->view().study.settings;
    m_flash->setAccessibleName(tr("Flash budget"));
    m_cycles->setAccessibleName(tr("Cycle budget"));
    for (const auto& [field, budget] : {std::pair(m_flash, last.flashBudget), std::pair(m_cycles, last.cycleBudget)}) {
        field->setToolTip(tr("With a budget and no tolerance, the search is for the most accurate network that fits."));
        field->setPlaceholderText(tr("any"));
        field->setText(budget ? QString::number(*budget) : QString());
        field->setFixedWidth(7 * fontMetrics().horizontalAdvance('M'));
    }
    auto* row = new QHBoxLayout;
    row->addWidget(new Label(tr("For the chip")));
    row->addWidget(m_chip);
    const QList<QWidget*> budgets{new Label(tr("within")), m_flash, new Label(tr("bytes of flash and")), m_cycles,
                                  new Label(tr("cycles a call"))};
    const auto showBudgets = [this, budgets] {
        for (QWidget* widget : budgets)
            widget->setHidden(!chosenChip(*m_chip));
    };
    for (QWidget* widget : budgets) {
        widget->setParent(this);
        row->addWidget(widget);
    }
    row->addStretch();
    connect(m_chip, &QComboBox::currentIndexChanged, this, showBudgets);
    showBudgets();
    return row;
}

StudySettings ShrinkDialog::chosenSettings() const
{
    StudySettings settings{.metric = static_cast<ErrorMetric>(m_metric->currentIndex()),
                           .rounds = m_rounds->text().toLongLong(),
                           .chip = chosenChip(*m_chip)};
    bool isNumber = true;
    if (!m_tolerance->text().isEmpty())
        settings.tolerance = m_tolerance->text().toDouble(&isNumber);
    if (!isNumber)
        throw InputError(tr("The tolerance must be a number, such as 0.5.").toStdString());
    for (const auto& [field, budget] :
         {std::pair(m_flash, &settings.flashBudget), std::pair(m_cycles, &settings.cycleBudget)}) {
        if (settings.chip && !field->text().isEmpty())
            *budget = field->text().toULongLong(&isNumber);
        if (!isNumber)
            throw InputError(tr("A budget must be a whole number, such as 2000.").toStdString());
    }
    return settings;
}

void ShrinkDialog::startOrStop()
{
    if (m_session->isRunning())
        return m_session->stop();
    if (!m_document.isReady())
        return m_verdict->setMessage(m_document.problem(), Tone::Bad);
    try {
        m_session->start(chosenSettings());
    } catch (const InputError& error) {
        m_verdict->setMessage(toQString(error.what()), Tone::Bad);
    }
}

void ShrinkDialog::showState()
{
    const Study& study = m_session->view().study;
    const StudyEntry* chosen = chosenSize(study);
    m_search->setText(m_session->isRunning() ? tr("Stop") : tr("Search"));
    if (m_session->isRunning())
        m_verdict->setMessage(tr("Searching… %1 sizes tried.").arg(study.endedTrials()), Tone::Muted);
    else
        m_verdict->setMessage((QStringList{toQString(shrinkVerdict(study))} + inWindowTerms(study.warnings)).join(' '),
                              chosen && meetsGoals(study, *chosen) ? Tone::Good : Tone::Warm);
}

} // namespace lehr
