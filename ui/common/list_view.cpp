#include "ui/common/list_view.h"

#include "ui/common/style.h"
#include "ui/common/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace lehr {

ListView::ListView(QString emptyText, QWidget* parent)
    : QTreeView(parent)
    , m_emptyText(std::move(emptyText))
{
    setFrameShape(QFrame::NoFrame);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(16);
}

QSize ListView::minimumSizeHint() const
{
    return {0, 3 * fontMetrics().height()};
}

void ListView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    if (hasFocus() && index.row() == currentIndex().row())
        drawPanel(*painter, option.rect, theme().track, theme().track, 4);
    QStyleOptionViewItem cell = option;
    cell.state &= ~QStyle::State_HasFocus;
    for (int column = 0; column < model()->columnCount(); ++column) {
        if (isColumnHidden(column))
            continue;
        const QModelIndex item = index.siblingAtColumn(column);
        cell.rect = visualRect(item);
        itemDelegateForIndex(item)->paint(painter, cell, item);
    }
}

void ListView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (model() && model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

} // namespace lehr
