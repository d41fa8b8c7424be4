#pragma once

#include "core/data/table.h"

#include <QObject>

namespace lehr {

/// The rows of the project's table that the user has picked out. Every chart and list of rows shows them.
class SelectedRows : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// In order.
    [[nodiscard]] const RowList& rows() const { return m_rows; }
    [[nodiscard]] bool contains(std::size_t row) const { return row < m_isSelected.size() && m_isSelected[row]; }

    void select(RowList rows);
    /// As a click with these keys does: with Ctrl, they are added, or taken off if all are selected already.
    void choose(const RowList& rows, Qt::KeyboardModifiers keys);

signals:
    void changed();
    void exclusionRequested();

private:
    RowList m_rows;
    std::vector<bool> m_isSelected;
};

} // namespace lehr
