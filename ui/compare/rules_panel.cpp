#include "ui/compare/rules_panel.h"

#include "core/study/plan_study.h"
#include "ui/panels/settings_form.h"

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

RulesPanel::RulesPanel(Document& document, QWidget* parent)
    : Card(tr("The same for all entries"), parent)
{
    auto* form = new SettingsForm(document);
    form->addField(
        {tr("Runs of each"), tr("How often each entry is trained. Each run has its own seed, and so its own starting "
                                "weights and split of the rows.")},
        [](const Project& project) { return QString::number(project.study.seeds); },
        [](Project& project, const QString& text) {
            const bool isCount = text.toInt() >= 1 && text.toInt() <= maximumSeeds;
            project.study.seeds = isCount ? text.toInt() : project.study.seeds;
            return isCount;
        });
    form->addField(
        {tr("Each run"), tr("How long each run lasts: a number of steps, as in “5000 steps”, or a time, as in “2 s”.")},
        budgetText, setBudget);
    form->addSetting(*findSetting("moves"));
    form->addSetting(*findSetting("regularise"));
    form->addList(
        {tr("Rank by"), tr("The error by which entries are ranked, on rows that they did not learn from. For classes "
                           "it is the error rate.")},
        {tr("RMSE"), tr("Worst error")},
        [](const Project& project) { return static_cast<qsizetype>(project.study.metric); },
        [](Project& project, int index) { project.study.metric = static_cast<ErrorMetric>(index); });
    body()->addLayout(form);
}

} // namespace lehr
