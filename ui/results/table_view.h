#pragma once

#include "ui/common/list_view.h"
#include "ui/common/selected_rows.h"
#include "ui/common/text_table.h"

class QStandardItemModel;

namespace lehr {

/// Shows a TextTable, and copies it as CSV. A row of one cell is a heading, and one that starts with a blank is muted.
class TableView : public ListView {
    Q_OBJECT
public:
    explicit TableView(const QString& accessibleName, QWidget* parent = nullptr);

    /// With `bars`, from 0 to 1 for each row, a last column draws them.
    void setTable(TextTable table, const QList<double>& bars = {});
    [[nodiscard]] const TextTable& table() const { return m_table; }

    /// Its lines are these rows of the project's table: they show the selection, and a click selects. It lasts until
    /// the next setTable().
    void linkRows(SelectedRows& selection, std::vector<std::optional<std::uint32_t>> rows);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    QStandardItemModel* m_model;
    TextTable m_table;
    QList<double> m_bars;
    SelectedRows* m_selection = nullptr;
    std::vector<std::optional<std::uint32_t>> m_tableRows;
};

} // namespace lehr
