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

#include <QBoxLayout>

namespace lehr {
namespace {

Card* studyChartCard(StudySession& session, StudyPlot plot, const QString& note)
{
    auto* card = new Card(titleOf(plot));
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    card->addToHeader(new Label(note, Tone::Muted));
    card->body()->addWidget(new StudyChart(session, plot), 1);
    return card;
}

} // namespace

ComparePage::ComparePage(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_session(new StudySession(document, StudySession::Kind::Comparison, this))
{
    auto* entries = new EntriesPanel(document, *m_session);
    auto* rules = new RulesPanel(document, *m_session);
    auto* left = new QVBoxLayout;
    left->addWidget(entries, 1);
    left->addWidget(rules);
    for (QWidget* card : std::array<QWidget*, 2>{entries, rules}) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->setMinimumWidth(21 * fontMetrics().horizontalAdvance('M'));
    }

    Card* functions = studyChartCard(*m_session, StudyPlot::Functions, {});
    auto* charts = new QHBoxLayout;
    charts->addWidget(functions, 11);
    charts->addWidget(studyChartCard(*m_session, StudyPlot::Energy, tr("median and range")), 10);
    charts->addWidget(studyChartCard(*m_session, StudyPlot::Errors, tr("a dot a seed")), 10);
    auto* right = new QVBoxLayout;
    right->addLayout(charts, 35);
    right->addWidget(studyChartCard(*m_session, StudyPlot::Fits, tr("each entry's first seed")), 24);
    right->addWidget(createRankingCard(), 41);

    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(cardGap, cardGap, cardGap, 0);
    columns->setSpacing(cardGap);
    columns->addLayout(left, 22);
    columns->addLayout(right, 78);

    connect(m_session, &StudySession::changed, this, [=, this, &document] {
        entries->setEnabled(!m_session->isRunning());
        functions->setHidden(document.project().study.subject != Subject::Activations);
    });
    connect(m_session, &StudySession::failed, this,
            [this](const QString& message) { showProblem(window(), tr("The study could not be run."), message); });
}

QWidget* ComparePage::createRankingCard()
{
    auto* card = new Card(tr("Ranking"));
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* rules = new Label({}, Tone::Muted);
    auto* verdict = new Label;
    verdict->setObjectName("verdict");
    auto* table = new StudyTable(*m_session, StudySession::Kind::Comparison);
    table->setAccessibleName(tr("Ranking of the entries"));
    card->addToHeader(rules);
    card->addToHeader(
        createStudyExport(*m_session, {StudyPlot::Functions, StudyPlot::Energy, StudyPlot::Errors, StudyPlot::Fits}));
    card->body()->addWidget(table, 1);
    card->body()->addWidget(verdict);

    connect(m_session, &StudySession::changed, card, [=, this] {
        const StudyView& view = m_session->view();
        const Study& study = view.study;
        const bool isPartial = !m_session->isRunning() && study.endedTrials() < study.plannedTrials();
        if (study.endedTrials() == 0) {
            rules->clear();
            verdict->setMessage(m_session->isRunning()
                                    ? tr("Building kernels and starting the first runs…")
                                    : tr("Press Compare to race the entries on the Train page's data and network."),
                                Tone::Muted);
            return;
        }
        rules->setText(
            joinDetails({tr("validation %1").arg(toQString(errorName(study))), toQString(rulesText(study)),
                         isPartial ? tr("%1 of %2 runs").arg(study.endedTrials()).arg(study.plannedTrials()) : ""}));
        verdict->setMessage(toQString(comparisonVerdict(study, view.ranking)) + ' '
                                + inWindowTerms(study.warnings).join(' '),
                            Tone::Text);
    });
    return card;
}

} // namespace lehr
