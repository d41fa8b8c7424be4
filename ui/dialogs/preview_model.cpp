#include "ui/dialogs/preview_model.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace lehr {
namespace {

constexpr std::size_t previewRows = 100;

} // namespace

void PreviewModel::setTable(std::shared_ptr<const Table> table)
{
    beginResetModel();
    m_table = std::move(table);
    m_uses.clear();
    endResetModel();
}

void PreviewModel::setUses(std::vector<ColumnUse> uses)
{
    m_uses = std::move(uses);
    if (rowCount() == 0)
        return;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int PreviewModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : static_cast<int>(std::min(m_table->rowCount(), previewRows));
}

int PreviewModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : static_cast<int>(m_table->columns.size());
}

QVariant PreviewModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Column& column = m_table->columns[index.column()];
    if (role == Qt::DisplayRole)
        return toQString(column.textAsRead(column.values[index.row()]));
    if (role == Qt::BackgroundRole && roleOf(index.column()) == Role::Target)
        return mix(theme().card, theme().warm, 0.14);
    if (role == Qt::ForegroundRole && roleOf(index.column()) == Role::Ignored)
        return theme().muted;
    return {};
}

QVariant PreviewModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = m_table->columns[section];
    if (role == Qt::DisplayRole)
        return toQString(column.name).simplified();
    if (role == Qt::ForegroundRole && roleOf(section) != Role::Input)
        return roleOf(section) == Role::Target ? theme().warm : theme().muted;
    return {};
}

} // namespace lehr
