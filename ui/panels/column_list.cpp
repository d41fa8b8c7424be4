#include "ui/panels/column_list.h"

#include "ui/document/wording.h"
#include "ui/panels/column_model.h"

#include <QHeaderView>
#include <QMenu>
#include <QShortcut>

namespace lehr {

ColumnList::ColumnList(Document& document, Detail detail, const QString& emptyText, QWidget* parent)
    : ListView(emptyText, parent)
    , m_document(document)
    , m_edits(document)
{
    setModel(new ColumnModel(document, this));
    setItemDelegate(new ColumnDelegate(this));
    viewport()->setCursor(Qt::PointingHandCursor);
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text) + 18; };
    setColumnWidth(ColumnModel::Histogram, 60);
    setColumnWidth(ColumnModel::Use, widthOf(label(Role::Ignored)) + (detail == Detail::Full ? 12 : 0));
    setColumnWidth(ColumnModel::Type, widthOf(label(ColumnType::Category)));
    setColumnWidth(ColumnModel::Missing, widthOf(tr("1,000 missing")));
    header()->setSectionResizeMode(ColumnModel::Name, QHeaderView::Stretch);
    header()->setSectionResizeMode(ColumnModel::Remark, QHeaderView::Stretch);
    for (const auto field : {ColumnModel::Remark, ColumnModel::Missing, ColumnModel::Type}) {
        setColumnHidden(field, detail == Detail::Brief);
        header()->moveSection(header()->visualIndex(field), 1);
    }

    connect(this, &ListView::clicked, this, &ColumnList::openMenu);
    auto* menuKeys = new QShortcut(this);
    menuKeys->setKeys({Qt::Key_Space, Qt::Key_Return, Qt::Key_Menu});
    menuKeys->setContext(Qt::WidgetShortcut);
    connect(menuKeys, &QShortcut::activated, this, [this] { openMenu(currentIndex()); });
}

void ColumnList::openMenu(const QModelIndex& index)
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
    menu->addActions(actions());
    menu->popup(viewport()->mapToGlobal(visualRect(index.siblingAtColumn(ColumnModel::Use)).bottomLeft()));
}

} // namespace lehr
