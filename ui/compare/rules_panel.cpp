#include "ui/compare/rules_panel.h"

#include "core/study/plan_study.h"
#include "ui/common/label.h"
#include "ui/common/messages.h"
#include "ui/common/style.h"
#include "ui/panels/settings_form.h"

#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>

namespace lehr {
namespace {

QString budgetText(const Project& project)
{
    const StudySettings& settings = project.study;
    if (settings.seconds)
        return RulesPanel::tr("%1 s").arg(*settings.seconds);
    if (settings.rounds)
        return RulesPanel::tr("%1 rounds").arg(*settings.rounds);
    if (!settings.steps && settings.subject == Subject::Trainers)
        return RulesPanel::tr("%1 s").arg(defaultStudySeconds);
    return RulesPanel::tr("%1 steps").arg(settings.steps.value_or(defaultStudySteps));
}

bool setBudget(Project& project, const QString& text)
{
    const auto parts = QRegularExpression(R"(^([\d.]+)\s*(?:(s|sec|seconds?)|(rounds?)|steps?)?$)").match(text);
    const double seconds = parts.captured(1).toDouble();
    const std::int64_t count = parts.captured(1).toLongLong();
    const bool isTime = parts.hasCaptured(2);
    const bool isRounds = parts.hasCaptured(3);
    if (isTime ? seconds <= 0 : count <= 0)
        return false;
    project.study.seconds = isTime ? std::optional(seconds) : std::nullopt;
    project.study.rounds = isRounds ? std::optional(count) : std::nullopt;
    project.study.steps = isTime || isRounds ? std::nullopt : std::optional(count);
    return true;
}

} // namespace

RulesPanel::RulesPanel(Document& document, StudySession& session, QWidget* parent)
    : Card(tr("The same for all"), parent)
{
    createForm(document);
    auto* button = new QPushButton;
    button->setAccessibleName(tr("Start or stop the study"));
    button->setMinimumWidth(96);
    setPrimary(button);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Progress of the study"));
    bar->setTextVisible(false);
    auto* count = new Label({}, Tone::Muted);
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(button);
    row->addWidget(bar, 100);
    row->addStretch(1);
    row->addWidget(count);
    body()->addSpacing(4);
    body()->addLayout(row);

    connect(button, &QPushButton::clicked, this, [this, &document, &session] {
        if (session.isRunning())
            session.stop();
        else if (document.isReady())
            session.start(document.project().study);
        else
            showProblem(window(), tr("The study cannot start."), document.problem());
    });
    const auto showState = [=, &document, &session] {
        const Study& study = session.view().study;
        const bool isRunning = session.isRunning();
        button->setText(isRunning ? tr("Stop") : tr("Compare"));
        button->setEnabled(isRunning || !document.isPreparing());
        bar->setVisible(isRunning);
        bar->setRange(0, std::max(1, static_cast<int>(study.plannedTrials())));
        bar->setValue(static_cast<int>(study.endedTrials()));
        const StudySettings& next = document.project().study;
        count->setText(isRunning ? tr("%1 of %2").arg(study.endedTrials()).arg(study.plannedTrials())
                                 : tr("%1 runs").arg(next.entries().size() * next.seeds));
    };
    connect(&session, &StudySession::changed, this, showState);
    showState();
}

void RulesPanel::createForm(Document& document)
{
    auto* form = new SettingsForm(document);
    form->addField(
        {tr("Seeds"), tr("Runs of each entry. Each seed draws its own split and starting weights.")},
        [](const Project& project) { return QString::number(project.study.seeds); },
        [](Project& project, const QString& text) {
            const bool isCount = text.toInt() >= 1 && text.toInt() <= maximumSeeds;
            project.study.seeds = isCount ? text.toInt() : project.study.seeds;
            return isCount;
        });
    form->addField({tr("Each run"), tr("Equal steps, as in “5000 steps”, or equal time, as in “2 s”.")}, budgetText,
                   setBudget);
    form->addSetting(*findSetting("moves"));
    form->addSetting(*findSetting("regularise"));
    form->addList(
        {tr("Rank by"), tr("On validation rows. Classes are ranked by the error rate.")},
        {tr("RMSE"), tr("Worst error")},
        [](const Project& project) { return static_cast<qsizetype>(project.study.metric); },
        [](Project& project, int index) { project.study.metric = static_cast<ErrorMetric>(index); });
    body()->addLayout(form);
}

} // namespace lehr
