#pragma once

#include "ui/rows/row_model.h"

#include <QTableView>

namespace lehr {

/// A table whose selection is the document's. Qt's own would be slow with many scattered rows.
class RowView : public QTableView {
    Q_OBJECT

public:
    explicit RowView(SelectedRows& selection, QWidget* parent = nullptr);

    [[nodiscard]] RowModel& rows() const { return *m_model; }
    void selectAll() override;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void chooseLine(int line, Qt::KeyboardModifiers keys);
    void followSelection();
    void fitColumns();
    void copySelection() const;

    SelectedRows& m_selection;
    RowModel* m_model;
    int m_anchor = 0; // The line that Shift extends from.
};

} // namespace lehr
