#pragma once

#include "ui/common/list_view.h"
#include "ui/document/column_edits.h"

namespace lehr {

/// A table's columns, each with its histogram, and a menu of its roles that ends with this widget's actions().
class ColumnList : public ListView {
    Q_OBJECT
public:
    /// Full adds the type, the missing count, and the range or the reason for leaving it out.
    enum class Detail { Brief, Full };

    ColumnList(Document& document, Detail detail, const QString& emptyText, QWidget* parent = nullptr);

private:
    void openMenu(const QModelIndex& index);
    void askForUnit(int column);
    void addPeriods(QMenu& menu, int column);

    Document& m_document;
    ColumnEdits m_edits;
};

} // namespace lehr
