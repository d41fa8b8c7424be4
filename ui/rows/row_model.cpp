#include "ui/rows/row_model.h"

#include "ui/common/text.h"
#include "ui/results/residual_card.h"

#include <cmath>

namespace lehr {
namespace {

constexpr int cellAlignment = (Qt::AlignRight | Qt::AlignVCenter).toInt();

} // namespace

RowModel::RowModel(const SelectedRows& selection, QObject* parent)
    : QAbstractTableModel(parent)
    , m_selection(selection)
{
}

void RowModel::setRows(std::shared_ptr<const RowSheet> sheet, RowList rows, QStringList headings)
{
    const bool hasSameShape = rows.size() == m_rows.size() && !rows.empty() && headings == m_headings;
    if (!hasSameShape) // Otherwise the view keeps its place.
        beginResetModel();
    m_sheet = std::move(sheet);
    m_columns = m_sheet ? m_sheet->columns() : std::vector<const Column*>();
    m_rows = std::move(rows);
    m_headings = std::move(headings);
    if (hasSameShape)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::DisplayRole});
    else
        endResetModel();
}

int RowModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RowModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const std::uint32_t row = m_rows[index.row()];
    const Column* column = m_columns[index.column()];
    const double value = column->values[row];
    const bool isComputed =
        (column == &m_sheet->predicted || column == &m_sheet->residual) && column->type == ColumnType::Number;
    switch (role) {
    case Qt::DisplayRole:
        if (column == &m_sheet->number)
            return QString::number(row + 1);
        return isComputed && !std::isnan(value) ? formatNumber(value, column == &m_sheet->residual ? 3 : 5)
                                                : toQString(column->textAsRead(value));
    case Qt::ForegroundRole:
        if (column == &m_sheet->role)
            return theme().colour(toneOf(m_sheet->roleOf(row)));
        return m_sheet->roleOf(row) >= RowRole::Excluded || column == &m_sheet->number ? theme().muted : theme().text;
    case Qt::BackgroundRole:
        return m_selection.contains(row) ? QVariant(faded(theme().accent, 0.2)) : QVariant();
    case Qt::TextAlignmentRole:
        return cellAlignment;
    default:
        return {};
    }
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_headings.size())
        return {};
    return role == Qt::DisplayRole         ? QVariant(m_headings[section])
           : role == Qt::TextAlignmentRole ? QVariant(cellAlignment)
                                           : QVariant();
}

} // namespace lehr
