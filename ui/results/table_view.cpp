#include "ui/results/table_view.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPainter>
#include <QStandardItemModel>

#include <algorithm>

namespace lehr {
namespace {

constexpr int cellPadding = 7;

Qt::Alignment alignmentOf(int column)
{
    return (column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter;
}

} // namespace

TableView::TableView(const QString& accessibleName, QWidget* parent)
    : ListView({}, parent)
    , m_model(new QStandardItemModel(this))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setHeaderHidden(false);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header()->setSectionsMovable(false);
    header()->setFont(scaledFont(font(), 0.92));
    addAction(tr("&Copy the Table"), QKeySequence::Copy, this, [this] {
        QGuiApplication::clipboard()->setText(QString::fromUtf8(m_table.csv()));
    })->setShortcutContext(Qt::WidgetShortcut);
}

void TableView::setTable(TextTable table, const QList<double>& bars)
{
    m_table = std::move(table);
    m_bars = bars;
    m_tableRows.clear();
    m_model->clear();
    m_model->setHorizontalHeaderLabels(m_table.header + QStringList(bars.isEmpty() ? 0 : 1));
    for (int column = 0; column < m_model->columnCount(); ++column)
        m_model->horizontalHeaderItem(column)->setTextAlignment(alignmentOf(column));
    for (const QStringList& row : std::as_const(m_table.rows)) {
        QList<QStandardItem*> items;
        for (const QString& cell : row)
            items << new QStandardItem(cell);
        items.front()->setSizeHint({0, fontMetrics().height() + 6});
        m_model->appendRow(items);
    }
    fitColumns();
}

void TableView::linkRows(SelectedRows& selection, std::vector<std::optional<std::uint32_t>> rows)
{
    m_tableRows = std::move(rows);
    if (std::exchange(m_selection, &selection))
        return;
    const auto select = [this](const QModelIndex& index) {
        if (index.isValid() && index.row() < std::ssize(m_tableRows) && m_tableRows[index.row()])
            m_selection->choose({*m_tableRows[index.row()]}, QGuiApplication::keyboardModifiers());
    };
    connect(this, &QTreeView::clicked, this, select);
    addAction(tr("&Select the Row"), Qt::Key_Space, this, [this, select] {
        select(currentIndex().isValid() ? currentIndex() : m_model->index(0, 0));
    })->setShortcutContext(Qt::WidgetShortcut);
    addAction(tr("E&xclude the Selected Rows"), &selection, &SelectedRows::exclusionRequested);
    connect(&selection, &SelectedRows::changed, viewport(), qOverload<>(&QWidget::update));
}

void TableView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme colours = theme();
    if (hasFocus() && index.row() == currentIndex().row())
        drawPanel(*painter, option.rect, colours.track, colours.track, 4);
    if (index.row() < std::ssize(m_tableRows) && m_selection->contains(m_tableRows[index.row()].value_or(UINT32_MAX)))
        painter->fillRect(option.rect, faded(colours.accent, 0.2));
    const QStringList& cells = m_table.rows[index.row()];
    const auto cellRect = [&](int column) { return visualRect(index.siblingAtColumn(column)).adjusted(2, 0, -3, 0); };
    painter->setFont(scaledFont(font(), 1, cells.size() == 1 ? QFont::DemiBold : QFont::Normal));
    painter->setPen(cells.front().startsWith(' ') ? colours.muted : colours.text);
    for (int column = 0; column < cells.size(); ++column)
        drawElided(*painter, cells.size() == 1 ? option.rect : cellRect(column), alignmentOf(column), cells[column]);
    if (const double share = m_bars.value(index.row()); share > 0) {
        QRectF bar = cellRect(m_model->columnCount() - 1).adjusted(cellPadding, 6, 0, -6);
        bar.setWidth(std::max(share * bar.width(), 2.0));
        drawPanel(*painter, bar, colours.accent, colours.accent, 2);
    }
}

void TableView::resizeEvent(QResizeEvent* event)
{
    ListView::resizeEvent(event);
    fitColumns();
}

/// Each column as wide as its text, and any room that is left shared out.
void TableView::fitColumns()
{
    if (m_table.header.isEmpty())
        return;
    QList<int> widths(m_table.header.size());
    for (const QStringList& row : m_table.headerAndRows()) {
        for (int column = 0; row.size() > 1 && column < row.size(); ++column)
            widths[column] =
                std::max(widths[column], fontMetrics().horizontalAdvance(row[column].left(30)) + 2 * cellPadding);
    }
    int spare = viewport()->width();
    for (const int width : std::as_const(widths))
        spare -= width;
    if (!m_bars.isEmpty())
        widths << std::max(std::exchange(spare, 0), 30);
    for (int column = 0; column < widths.size(); ++column)
        setColumnWidth(column, widths[column] + std::max(spare, 0) / static_cast<int>(widths.size()));
}

} // namespace lehr
