#include "ui/panels/column_list.h"

#include "core/data/column_units.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"
#include "ui/panels/column_model.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QMenu>
#include <QShortcut>

#include <numbers>

namespace lehr {

ColumnList::ColumnList(Document& document, Detail detail, const QString& emptyText, QWidget* parent)
    : ListView(emptyText, parent)
    , m_document(document)
    , m_edits(document)
{
    setModel(new ColumnModel(document, this));
    setItemDelegate(new ColumnDelegate(this));
    setToolTip(tr("Click a column to make it an input or the target, or to leave it out."));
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
    const bool isNumber = m_document.project().table->columns[column].type == ColumnType::Number;
    const bool isCategorical = m_edits.isListed(&DataOptions::categorical, column);
    const bool isLog = m_edits.treatment(column).isLog;

    addRole(tr("&Input"), Role::Input);
    add(tr("The &Target"), m_edits.isOnlyTarget(column), true, [this, column] { m_edits.setOnlyTarget(column); });
    addRole(tr("One of &Several Targets"), Role::Target);
    addRole(tr("I&gnored"), Role::Ignored);
    menu->addSeparator();
    add(tr("Numbers Are &Categories"), isCategorical, isCategorical || isNumber,
        [this, column, isCategorical] { m_edits.setListed(&DataOptions::categorical, column, !isCategorical); });
    add(tr("&Log Scale"), isLog, isLog || isNumber, [this, column, isLog] { m_edits.setLogScale(column, !isLog); });
    addPeriods(*menu->addMenu(tr("C&yclic")), column);
    for (const int direction : {1, -1}) {
        const bool isSet =
            m_edits.isListed(direction > 0 ? &DataOptions::increasing : &DataOptions::decreasing, column);
        add(direction > 0 ? tr("The Target Only &Rises with It") : tr("The Target Only &Falls with It"), isSet,
            isSet || (isNumber && m_edits.role(column) == Role::Input),
            [this, column, direction, isSet] { m_edits.setDirection(column, isSet ? 0 : direction); });
    }
    menu->addAction(tr("&Unit…"), this, [this, column] { askForUnit(column); });
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(viewport()->mapToGlobal(visualRect(index.siblingAtColumn(ColumnModel::Use)).bottomLeft()));
}

void ColumnList::askForUnit(int column)
{
    const Project& project = m_document.project();
    bool isAccepted = false;
    const QString unit = QInputDialog::getText(
        this, tr("Unit of the Column"), tr("Charts, reports and exports show it. No number is converted."),
        QLineEdit::Normal, toQString(unitOf(*project.table, column, project.data.units)), &isAccepted);
    if (isAccepted)
        m_document.edit(tr("Set Unit"), [&](Project& edited) {
            setUnit(edited.data.units, *edited.table, column, QString(unit).remove('=').trimmed().toStdString());
        });
}

void ColumnList::addPeriods(QMenu& menu, int column)
{
    using Periods = QList<std::pair<QString, double>>;
    const Column& source = m_document.project().table->columns[column];
    const double current = m_edits.treatment(column).period;
    menu.setEnabled(!source.hasLabels() || current > 0);
    Periods periods =
        source.type == ColumnType::Time
            ? Periods{{tr("Every Day"), 86'400}, {tr("Every Week"), 7 * 86'400}, {tr("Every Year"), 365.2425 * 86'400}}
            : Periods{{tr("Degrees: Repeats Every 360"), 360},
                      {tr("Radians: Repeats Every 2π"), 2 * std::numbers::pi},
                      {tr("Hours: Repeats Every 24"), 24},
                      {tr("Months: Repeats Every 12"), 12}};
    periods.prepend({tr("Not Cyclic"), 0});
    if (std::ranges::count(periods, current, &Periods::value_type::second) == 0)
        periods.append({tr("Repeats Every %1").arg(formatNumber(current)), current});
    for (const auto& [text, period] : periods) {
        QAction* action =
            menu.addAction(text, this, [this, column, chosen = period] { m_edits.setPeriod(column, chosen); });
        action->setCheckable(true);
        action->setChecked(period == current);
    }
    menu.addAction(tr("Another Period…"), this, [this, column, current] {
        bool isAccepted = false;
        const double period = QInputDialog::getDouble(this, tr("Cyclic Column"), tr("The values repeat every:"),
                                                      current > 0 ? current : 1, 1e-6, 1e12, 6, &isAccepted);
        if (isAccepted)
            m_edits.setPeriod(column, period);
    });
}

} // namespace lehr
