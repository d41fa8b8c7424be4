#include "ui/panels/runs_panel.h"

#include "ui/common/link_button.h"
#include "ui/common/list_view.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/document/run_command.h"
#include "ui/panels/run_model.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QInputDialog>
#include <QMenu>

namespace lehr {

RunsPanel::RunsPanel(Document& document, TrainingController& controller, QWidget* parent)
    : Card(tr("Runs"), parent)
    , m_model(new RunModel(document, controller, this))
{
    auto* list = new ListView(tr("Every run is kept here, with its settings and its score."));
    list->setAccessibleName(tr("List of runs"));
    list->setToolTip(tr("Click a run to make it the model. The last number is its held-out score."));
    list->setModel(m_model);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(RunModel::Name, QHeaderView::Stretch);
    list->setEditTriggers(QAbstractItemView::DoubleClicked);
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    body()->addWidget(list, 1);

    // Without a row of its own, an action is for the run that is shown.
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void(int)>& act) {
        const auto onRun = [this, list, act, &document] {
            for (int row = 0; !list->currentIndex().isValid() && row < m_model->rowCount(); ++row) {
                if (m_model->runAt(m_model->index(row, 0)) == document.project().currentRun)
                    list->setCurrentIndex(m_model->index(row, 0));
            }
            if (const int run = m_model->runAt(list->currentIndex()); run >= 0)
                act(run);
        };
        list->addAction(text, key, this, onRun)->setShortcutContext(Qt::WidgetShortcut);
    };
    connect(list, &ListView::clicked, this, [this, list, &document](const QModelIndex& index) {
        list->setCurrentIndex(index); // A click on a tick box does not.
        if (m_model->runAt(index) >= 0 && index.column() != RunModel::Number)
            document.setCurrentRun(m_model->runAt(index));
    });
    add(tr("&Show"), Qt::Key_Return, [&document](int run) { document.setCurrentRun(run); });
    add(tr("&Overlay Its Curve"), Qt::Key_Space, [this, list](int) {
        const QModelIndex tick = list->currentIndex().siblingAtColumn(RunModel::Number);
        m_model->setData(tick, tick.data(Qt::CheckStateRole) == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                         Qt::CheckStateRole);
    });
    add(tr("Restore Its Se&ttings"), {},
        [&document](int run) { document.restoreSettings(*document.project().runs[run]); });
    add(tr("Copy as &Command"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this, &document](int run) { copyCommand(document, run); });
    add(tr("&Rename"), Qt::Key_F2, [list](int) { list->edit(list->currentIndex().siblingAtColumn(RunModel::Name)); });
    add(tr("&Note…"), {}, [this, &document](int index) {
        auto run = std::make_shared<Run>(*document.project().runs[index]);
        bool isAccepted = false;
        const QString note =
            QInputDialog::getText(this, tr("Note on Run %1").arg(run->number),
                                  tr("Reports and exports show it. Say what the run is for, or what was changed."),
                                  QLineEdit::Normal, toQString(run->note), &isAccepted);
        if (isAccepted && std::exchange(run->note, note.toStdString()) != note.toStdString())
            document.amendRun(tr("Edit Note"), run);
    });
    add(tr("&Delete"), QKeySequence::Delete, [&document](int run) { document.removeRun(run); });

    auto* sides = new LinkButton(tr("Side by side…"));
    sides->setToolTip(
        plainToolTip(tr("The scores below may come from different rows. This scores the runs on the same ones.")));
    connect(sides, &QPushButton::clicked, this, &RunsPanel::sideBySideRequested);
    connect(&document, &Document::runsChanged, sides,
            [sides, &document] { sides->setVisible(document.project().runs.size() > 1); });
    addToHeader(sides);
    auto* more = new LinkButton(tr("this run"), Tone::Muted);
    more->setAccessibleName(tr("Actions on the run"));
    more->setToolTip(tr("Rename, delete or repeat the run that is shown."));
    more->setMenu(new QMenu(more));
    more->menu()->addActions(list->actions());
    addToHeader(more);
    connect(&document, &Document::runsChanged, more,
            [more, &document] { more->setVisible(document.currentRun() != nullptr); });
}

void RunsPanel::copyCommand(const Document& document, int run)
{
    const RunCommand command(document, *document.project().runs[run]);
    QGuiApplication::clipboard()->setText(command.line);
    showProblem(window(), tr("This command is on the clipboard:"),
                (QStringList{command.line} + command.notes).join("\n\n"));
}

} // namespace lehr
