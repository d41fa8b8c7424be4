#pragma once

#include "core/data/column_summary.h"
#include "ui/document/column_edits.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace lehr {

/// One row for each column of the document's table.
class ColumnModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Field { Name, Histogram, Use, Type, Missing, Remark, FieldCount };
    /// The bars as a QList<double> of heights up to 1; the Tone of the text.
    enum ExtraRole { BarsRole = Qt::UserRole, ToneRole };

    explicit ColumnModel(Document& document, QObject* parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    void reload();
    void announceChange();
    [[nodiscard]] QString text(int column, Field field) const;
    [[nodiscard]] QString describe(int column) const;
    [[nodiscard]] QList<double> bars(int column) const;

    Document& m_document;
    ColumnEdits m_edits;
    std::shared_ptr<const Table> m_table;
    std::vector<ColumnSummary> m_summaries; // Empty until they have been counted.
    BackgroundTask m_counting;
};

class ColumnDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace lehr
