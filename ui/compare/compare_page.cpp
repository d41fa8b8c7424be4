#include "ui/compare/compare_page.h"

#include "core/study/study_text.h"
#include "ui/common/advice.h"
#include "ui/common/label.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/compare/entries_panel.h"
#include "ui/compare/rules_panel.h"
#include "ui/compare/study_chart.h"
#include "ui/compare/study_export.h"
#include "ui/compare/study_table.h"
#include "ui/help/manual_window.h"

#include <QBoxLayout>
#include <QComboBox>

namespace lehr {
namespace {

Card* studyChartCard(StudySession& session, StudyPlot plot, const QString& note)
{
    auto* card = new Card(titleOf(plot));
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* caption = new Label(note, Tone::Muted);
    caption->setFont(scaledFont(caption->font(), 0.88));
    card->addToHeader(caption);
    card->body()->addWidget(new StudyChart(session, plot), 1);
    return card;
}

} // namespace

ComparePage::ComparePage(Document& document, StudySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(&session)
{
    auto* entries = new EntriesPanel(document, *m_session);
    auto* rules = new RulesPanel(document);
    setHelpTopic(this, "compare.md");
    auto* left = new QVBoxLayout;
    left->addWidget(entries, 1);
    left->addWidget(rules);
    for (QWidget* card : std::array<QWidget*, 2>{entries, rules}) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->setMinimumWidth(21 * fontMetrics().horizontalAdvance('M'));
    }

    Card* functions = studyChartCard(*m_session, StudyPlot::Functions, {});
    auto* charts = new QHBoxLayout;
    charts->addWidget(functions, 12);
    charts->addWidget(studyChartCard(*m_session, StudyPlot::Energy, tr("Bars span all runs")), 10);
    charts->addWidget(studyChartCard(*m_session, StudyPlot::Errors, tr("Each dot is one run")), 10);
    auto* right = new QVBoxLayout;
    right->addLayout(charts, 34);
    Card* front = studyChartCard(*m_session, StudyPlot::Front, tr("Click one to add it"));
    connect(front->findChild<StudyChart*>(), &StudyChart::entryClicked, this, [this, entries](int place) {
        entries->add(toQString(m_session->view().study.discovery->front.at(place).activation));
    });
    Card* fits = studyChartCard(*m_session, StudyPlot::Fits, tr("The first run of each entry, on its training rows"));
    auto* middle = new QHBoxLayout;
    middle->addWidget(fits, 3);
    middle->addWidget(front, 2);
    right->addLayout(middle, 29);
    front->hide();
    right->addWidget(createRankingCard(), 37);

    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(cardGap, cardGap, cardGap, 0);
    columns->setSpacing(cardGap);
    columns->addLayout(left, 22);
    columns->addLayout(right, 78);

    connect(m_session, &StudySession::changed, this, [=, this, &document] {
        entries->setEnabled(!m_session->isRunning());
        front->setHidden(!m_session->view().study.discovery);
        fits->setHidden(m_session->view().study.discovery && m_session->view().count() == 0);
        functions->setHidden(document.project().study.subject != Subject::Activations);
    });
    connect(m_session, &StudySession::failed, this,
            [this](const QString& message) { showProblem(window(), tr("The comparison could not be run."), message); });
}

QWidget* ComparePage::createRankingCard()
{
    auto* card = new Card(tr("Ranking"));
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* rules = new Label({}, Tone::Muted);
    auto* verdict = new Label;
    verdict->setObjectName("verdict");
    verdict->setWordWrap(true);
    auto* table = new StudyTable(*m_session, StudySession::Kind::Comparison);
    table->setAccessibleName(tr("Ranking of the entries"));
    setHelpTopic(card, "compare.md#reading-the-result");
    auto* parts = new QComboBox;
    parts->setAccessibleName(tr("Network and table"));
    parts->setToolTip(tr("The network and the table that the charts and the errors are for."));
    parts->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    parts->hide();
    connect(parts, &QComboBox::activated, m_session, &StudySession::showPart);
    card->addToHeader(parts);
    card->addToHeader(rules);
    card->addToHeader(createStudyExport(
        *m_session, {StudyPlot::Functions, StudyPlot::Energy, StudyPlot::Errors, StudyPlot::Fits, StudyPlot::Ranking}));
    card->body()->addWidget(table, 1);
    card->body()->addWidget(verdict);

    connect(m_session, &StudySession::changed, card, [=, this] {
        const StudyView& view = m_session->view();
        const Study& study = view.study;
        const bool isPartial = !m_session->isRunning() && study.endedTrials() < study.plannedTrials();
        if (const QStringList labels = m_session->partLabels(); labels != parts->property("labels").toStringList()) {
            parts->setProperty("labels", labels);
            parts->clear();
            parts->addItems(labels);
            parts->setMinimumWidth(std::min(parts->sizeHint().width() + 12, 260));
            parts->setVisible(!labels.isEmpty());
        }
        parts->setCurrentText(toQString(study.label));
        if (study.endedTrials() == 0) {
            rules->clear();
            verdict->setMessage(m_session->isRunning() ? (view.count() == 0 ? tr("The finalists will be ranked here.")
                                                                            : tr("Starting the first runs…"))
                                                       : tr("Press Compare. Each entry is trained several times, with "
                                                            "the data and the network of the Training page."),
                                Tone::Muted);
            return;
        }
        rules->setText(
            joinDetails({tr("validation %1").arg(toQString(errorName(study))), toQString(rulesText(study)),
                         isPartial ? tr("%1 of %2 runs").arg(study.endedTrials()).arg(study.plannedTrials()) : ""}));
        const QStringList sentences{toQString(meanRankVerdict(study)),
                                    toQString(comparisonVerdict(study, view.ranking))};
        verdict->setMessage((sentences + inWindowTerms(study.warnings)).join(' ').trimmed(), Tone::Text);
    });
    return card;
}

} // namespace lehr
