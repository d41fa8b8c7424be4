#pragma once

#include "core/insight/row_sheet.h"
#include "ui/common/selected_rows.h"

#include <QAbstractTableModel>

namespace lehr {

/// Some rows of a sheet, in some order. It makes a cell's text only when the cell is in sight.
class RowModel : public QAbstractTableModel {
    Q_OBJECT

public:
    RowModel(const SelectedRows& selection, QObject* parent);

    /// The sheet may be null.
    void setRows(std::shared_ptr<const RowSheet> sheet, RowList rows, QStringList headings);
    [[nodiscard]] const RowList& rows() const { return m_rows; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const SelectedRows& m_selection;
    std::shared_ptr<const RowSheet> m_sheet;
    std::vector<const Column*> m_columns;
    QStringList m_headings;
    RowList m_rows;
};

} // namespace lehr
