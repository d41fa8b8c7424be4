#include "ui/results/scenario_list.h"

#include "core/data/column_units.h"
#include "core/insight/answers.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QInputDialog>
#include <QMenu>

namespace lehr {

ScenarioList::ScenarioList(Document& document, QWidget* parent)
    : TableView(tr("Table of scenarios"), parent)
    , m_document(document)
{
    setToolTip(tr("What this model says of each saved scenario. Click one to set the inputs to it."));
    connect(&document, &Document::settingsChanged, this, &ScenarioList::refresh);
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        emit rowChosen(m_explorer->rowOf(m_document.project().scenarios.at(index.row())));
    });
}

void ScenarioList::explore(std::shared_ptr<const WhatIfExplorer> explorer, int target)
{
    m_explorer = std::move(explorer);
    m_target = target;
    refresh();
}

void ScenarioList::fillMenu(QMenu& menu, const InputValues& present)
{
    menu.clear();
    if (!m_explorer)
        return;
    menu.addAction(tr("&Typical Row"), this, [this] { emit rowChosen(m_explorer->typicalRow()); });
    const std::vector<Scenario>& scenarios = m_document.project().scenarios;
    for (const Scenario& scenario : scenarios)
        menu.addAction(plainMenuText(toQString(scenario.name)), this,
                       [this, scenario] { emit rowChosen(m_explorer->rowOf(scenario)); });
    menu.addSeparator();
    menu.addAction(tr("&Save These Inputs as a Scenario…"), this, [this, present] { save(present); });
    for (const Scenario& scenario : scenarios) {
        if (m_explorer->rowOf(scenario) != present)
            continue;
        menu.addAction(tr("Delete “%1”").arg(plainMenuText(toQString(scenario.name))), this, [this, scenario] {
            m_document.edit(tr("Delete Scenario"), [&](Project& project) { std::erase(project.scenarios, scenario); });
        });
    }
}

void ScenarioList::refresh()
{
    TextTable table;
    for (const Scenario& scenario : m_explorer ? m_document.project().scenarios : std::vector<Scenario>()) {
        const Encoding& encoding = m_explorer->model().encoding;
        const Feature& target = encoding.targets[m_target];
        const WhatIf answer = m_explorer->ask({m_explorer->rowOf(scenario)});
        QString range = target.isCategory() ? formatPercent(std::ranges::max(answer.predictions.row(0))) : QString();
        if (answer.predictions.ends) {
            const auto [low, high] = answer.predictions.endsOf(0, m_target);
            range = tr("%1 to %2").arg(formatValue(target, low), formatValue(target, high));
        }
        table.header = {tr("Scenario"), toQString(nameWithUnit(target)),
                        target.isCategory()       ? tr("Probability")
                        : answer.predictions.ends ? tr("90% interval")
                                                  : QString()};
        table.rows << QStringList{toQString(scenario.name),
                                  formatValue(target, predictedValue(answer.predictions, 0, encoding.task, m_target)),
                                  answer.grounds[0] < WhatIf::Ground::FarFromRows ? range : tr("only a guess")};
    }
    setTable(table);
    emit refreshed();
}

void ScenarioList::save(const InputValues& row)
{
    const std::shared_ptr<const WhatIfExplorer> explorer = m_explorer; // A run may end while the user types.
    const QString name = QInputDialog::getText(window(), tr("Save Scenario"),
                                               tr("A name for these inputs. The project keeps them, for any run."))
                             .trimmed();
    if (name.isEmpty())
        return;
    m_document.edit(tr("Save Scenario"), [&](Project& project) {
        std::erase_if(project.scenarios, [&](const Scenario& other) { return other.name == name.toStdString(); });
        project.scenarios.push_back(explorer->scenarioOf(row, name.toStdString()));
    });
}

} // namespace lehr
