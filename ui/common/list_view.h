#pragma once

#include <QTreeView>

namespace lehr {

/// A frameless list with columns, for use inside a card.
class ListView : public QTreeView {
    Q_OBJECT
public:
    /// `emptyText` shows while there are no rows.
    explicit ListView(QString emptyText, QWidget* parent = nullptr);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_emptyText;
};

} // namespace lehr
