#include "ui/panels/data_panel.h"

#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/list_view.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/dialogs/settings_dialog.h"
#include "ui/document/wording.h"
#include "ui/panels/column_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QShortcut>

namespace lehr {

DataPanel::DataPanel(Document& document, QWidget* parent)
    : Card(tr("Data"), parent)
    , m_document(document)
    , m_edits(document)
    , m_name(new Label)
    , m_size(new Label({}, Tone::Muted))
    , m_notes(new LinkButton({}, Tone::Warm))
    , m_columns(new ListView(tr("Import a table, or choose one from the Examples menu.")))
{
    addToHeader(m_name);
    m_size->setFont(scaledFont(font(), 0.92));
    m_notes->setFont(m_size->font());
    m_notes->setAccessibleName(tr("Notes on the data"));
    connect(m_notes, &QPushButton::clicked, this,
            [this] { showProblem(this, tr("Notes on the data"), notes().join("\n\n")); });
    auto* summary = new QHBoxLayout;
    summary->addWidget(m_size, 1);
    summary->addWidget(m_notes);
    body()->addLayout(summary);

    m_columns->setAccessibleName(tr("Columns"));
    m_columns->setModel(new ColumnModel(document, this));
    m_columns->setItemDelegate(new ColumnDelegate(this));
    m_columns->viewport()->setCursor(Qt::PointingHandCursor);
    m_columns->header()->setSectionResizeMode(ColumnModel::Name, QHeaderView::Stretch);
    m_columns->setColumnWidth(ColumnModel::Histogram, 60);
    m_columns->setColumnWidth(ColumnModel::Use, fontMetrics().horizontalAdvance(label(Role::Ignored)) + 18);
    connect(m_columns, &ListView::clicked, this, &DataPanel::openColumnMenu);
    auto* menuKeys = new QShortcut(m_columns);
    menuKeys->setKeys({Qt::Key_Space, Qt::Key_Return, Qt::Key_Menu});
    menuKeys->setContext(Qt::WidgetShortcut);
    connect(menuKeys, &QShortcut::activated, this, [this] { openColumnMenu(m_columns->currentIndex()); });
    body()->addWidget(m_columns, 1);

    connect(&document, &Document::settingsChanged, this, &DataPanel::refresh);
    refresh();
}

void DataPanel::refresh()
{
    const auto& table = m_document.project().table;
    m_name->setText(table ? toQString(table->name) : QString());
    QStringList details;
    if (table)
        details << tr("%1 rows").arg(formatCount(table->rowCount()));
    if (const auto& dataset = m_document.dataset()) {
        const auto heldOut = static_cast<double>(dataset->heldOut.rowCount());
        const double share = heldOut / (heldOut + static_cast<double>(dataset->training.rowCount()));
        details << (heldOut > 0 ? tr("%1 held out").arg(formatPercent(share)) : tr("none held out"));
    }
    m_size->setText(joinDetails(details));
    const qsizetype count = notes().size();
    m_notes->setText(count == 1 ? tr("1 note") : tr("%1 notes").arg(count));
    m_notes->setVisible(count > 0);
}

void DataPanel::openColumnMenu(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    const int column = index.row();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString& text, bool checked, bool enabled, const std::function<void()>& act) {
        QAction* action = menu->addAction(text, this, act);
        action->setCheckable(true);
        action->setChecked(checked);
        action->setEnabled(enabled);
    };
    const auto addRole = [&](const QString& text, Role role) {
        const bool isFree = !m_edits.isOnlyTarget(column);
        add(text, isFree && m_edits.role(column) == role, isFree,
            [this, column, role] { m_edits.setRole(column, role); });
    };
    const auto addList = [&](const QString& text, ColumnEdits::List list) {
        const bool listed = m_edits.isListed(list, column);
        const bool isNumber = m_document.project().table->columns[column].type == ColumnType::Number;
        add(text, listed, listed || isNumber,
            [this, list, column, listed] { m_edits.setListed(list, column, !listed); });
    };
    addRole(tr("&Input"), Role::Input);
    add(tr("The &Target"), m_edits.isOnlyTarget(column), true, [this, column] { m_edits.setOnlyTarget(column); });
    addRole(tr("One of &Several Targets"), Role::Target);
    addRole(tr("I&gnored"), Role::Ignored);
    menu->addSeparator();
    addList(tr("Numbers Are &Categories"), &DataOptions::categorical);
    addList(tr("&Log Scale"), &DataOptions::logScale);
    menu->addSeparator();
    menu->addAction(tr("&Held-out Rows and Missing Values…"), this,
                    [this] { SettingsDialog::showFor(m_document, window()); });
    menu->popup(m_columns->viewport()->mapToGlobal(
        m_columns->visualRect(index.siblingAtColumn(ColumnModel::Use)).bottomLeft()));
}

QStringList DataPanel::notes() const
{
    QStringList sentences;
    if (const auto& table = m_document.project().table)
        sentences << toQStrings(table->warnings);
    if (const auto& dataset = m_document.dataset())
        sentences << toQStrings(dataset->warnings);
    return sentences;
}

} // namespace lehr
