#pragma once

#include "core/data/dataset.h"

#include <QAbstractTableModel>

namespace lehr {

/// A table's first rows, coloured by what each column would be used for.
class PreviewModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(std::shared_ptr<const Table> table);
    /// One for each column, or none.
    void setUses(std::vector<ColumnUse> uses);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] Role roleOf(int column) const { return m_uses.empty() ? Role::Input : m_uses[column].role; }

    std::shared_ptr<const Table> m_table;
    std::vector<ColumnUse> m_uses;
};

} // namespace lehr
