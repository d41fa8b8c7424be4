#include "ui/panels/runs_panel.h"

#include "ui/common/list_view.h"
#include "ui/panels/run_model.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>

namespace lehr {

RunsPanel::RunsPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Runs"), parent)
{
    auto* model = new RunModel(document, controller, this);
    auto* list = new ListView(tr("Every run is kept here, with its settings and its score."));
    list->setAccessibleName(tr("List of runs"));
    list->setModel(model);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(RunModel::Name, QHeaderView::Stretch);
    list->setEditTriggers(QAbstractItemView::DoubleClicked);
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    body()->addWidget(list, 1);

    const auto onRun = [list, model](const std::function<void(int)>& act) {
        return [=] {
            if (const int run = model->runAt(list->currentIndex()); run >= 0)
                act(run);
        };
    };
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void(int)>& act) {
        list->addAction(text, key, this, onRun(act))->setShortcutContext(Qt::WidgetShortcut);
    };
    const auto showRun = [&document](int run) { document.setCurrentRun(run); };
    connect(list, &ListView::clicked, this, onRun(showRun));
    add(tr("&Show"), Qt::Key_Return, showRun);
    add(tr("Restore Its Se&ttings"), {},
        [&document](int run) { document.restoreSettings(*document.project().runs[run]); });
    add(tr("&Rename"), Qt::Key_F2, [list](int) { list->edit(list->currentIndex().siblingAtColumn(RunModel::Name)); });
    add(tr("&Delete"), QKeySequence::Delete, [&document](int run) { document.removeRun(run); });
}

} // namespace lehr
