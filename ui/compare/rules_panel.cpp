#include "ui/compare/rules_panel.h"

#include "core/data/doubts.h"
#include "core/io/table_reader.h"
#include "core/study/plan_study.h"
#include "ui/common/link_button.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/help/manual_window.h"
#include "ui/panels/settings_form.h"

#include <QFileDialog>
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

bool setCrossedTopologies(Project& project, const QString& text)
{
    try {
        StudySettings listed{.subject = Subject::Topologies, .topologies = {}};
        for (const QString& widths : text.split(';', Qt::SkipEmptyParts))
            addEntries(listed, widths.toStdString());
        project.study.crossedTopologies = listed.topologies;
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void chooseStudyTables(Document& document, QWidget* window)
{
    std::vector<std::shared_ptr<const Table>> tables;
    const QStringList files = document.project().studyTables.empty()
                                  ? QFileDialog::getOpenFileNames(window, RulesPanel::tr("Compare on More Tables"))
                                  : QStringList();
    const auto read = [&] {
        for (const QString& file : files) {
            tables.push_back(std::make_shared<const Table>(readTable(toPath(file)).table));
            refuseDoubts(*tables.back());
        }
    };
    if (runAndWait(window, RulesPanel::tr("A table could not be read."), read))
        document.edit(RulesPanel::tr("Choose Tables"), [&](Project& project) { project.studyTables = tables; });
}

} // namespace

RulesPanel::RulesPanel(Document& document, QWidget* parent)
    : Card(tr("The same for all entries"), parent)
{
    auto* form = new SettingsForm(document);
    setHelpTopic(this, "compare.md#what-is-the-same-for-all");
    form->addField(
        {tr("Repeats"), tr("How often each entry is trained. Each run has its own seed, and so its own starting "
                           "weights and split of the rows.")},
        [](const Project& project) { return QString::number(project.study.seeds); },
        [](Project& project, const QString& text) {
            const bool isCount = text.toInt() >= 1 && text.toInt() <= maximumSeeds;
            project.study.seeds = isCount ? text.toInt() : project.study.seeds;
            return isCount;
        });
    form->addField({tr("Run length"),
                    tr("How long each run lasts: a number of steps, as in “5000 steps”, or a time, as in “2 s”.")},
                   budgetText, setBudget);
    form->addSetting(*findSetting("moves"));
    form->addSetting(*findSetting("regularise"));
    form->addList(
        {tr("Rank by"), tr("The error by which entries are ranked, on rows that they did not learn from. For classes "
                           "it is the error rate.")},
        {tr("RMSE"), tr("Worst error")},
        [](const Project& project) { return static_cast<qsizetype>(project.study.metric); },
        [](Project& project, int index) { project.study.metric = static_cast<ErrorMetric>(index); });
    QWidget* networks = form->addField(
        {tr("Networks"),
         tr("Compares the activations on each of these hidden layers, and gives their mean rank. Put semicolons "
            "between them, as in “8;\u00a016,16”."),
         tr("one, or 8; 16,16")},
        [](const Project& project) { return toQStrings(project.study.crossedTopologies).join("; "); },
        setCrossedTopologies);
    setHelpTopic(networks, "compare.md#several-networks-or-tables");
    body()->addLayout(form);

    auto* tables = new LinkButton({});
    tables->setAccessibleName(tr("More tables"));
    tables->setToolTip(plainToolTip(tr("Compares the activations on other tables too, and gives their mean rank. A "
                                       "table with other columns gets its last one as the target.")));
    connect(tables, &QPushButton::clicked, this, [this, &document] { chooseStudyTables(document, window()); });
    body()->addWidget(tables);
    connect(&document, &Document::settingsChanged, this, [=, &document] {
        const std::size_t count = document.project().studyTables.size();
        tables->setText(count == 0   ? tr("Compare on more tables…")
                        : count == 1 ? tr("Drop the other table")
                                     : tr("Drop the %1 other tables").arg(count));
        tables->setVisible(document.project().study.subject == Subject::Activations);
        form->setRowVisible(networks, document.project().study.subject == Subject::Activations);
    });
}

} // namespace lehr
