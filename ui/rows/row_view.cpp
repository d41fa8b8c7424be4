#include "ui/rows/row_view.h"

#include "ui/common/text.h"
#include "ui/common/text_table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMouseEvent>

namespace lehr {

RowView::RowView(SelectedRows& selection, QWidget* parent)
    : QTableView(parent)
    , m_selection(selection)
    , m_model(new RowModel(selection, this))
{
    setAccessibleName(tr("Rows of the table"));
    setToolTip(plainToolTip(tr("Click a heading to sort. Click a row to select it; Shift and Ctrl select more.")));
    setModel(m_model);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    horizontalHeader()->setHighlightSections(false);
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr); // It would select the column.
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("&Copy the Selected Rows"), QKeySequence::Copy, this, &RowView::copySelection)
        ->setShortcutContext(Qt::WidgetShortcut);
    addAction(tr("E&xclude the Selected Rows"), QKeySequence::Delete, &selection, &SelectedRows::exclusionRequested)
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(&selection, &SelectedRows::changed, this, &RowView::followSelection);
    connect(m_model, &RowModel::modelReset, this, &RowView::fitColumns);
}

void RowView::selectAll()
{
    m_selection.select(m_model->rows());
}

void RowView::mousePressEvent(QMouseEvent* event)
{
    QTableView::mousePressEvent(event);
    const int line = rowAt(event->position().toPoint().y());
    if (line >= 0 && (event->button() == Qt::LeftButton || !m_selection.contains(m_model->rows()[line])))
        chooseLine(line, event->modifiers());
}

void RowView::mouseMoveEvent(QMouseEvent* event)
{
    QTableView::mouseMoveEvent(event);
    const int line = rowAt(event->position().toPoint().y());
    if (line >= 0 && event->buttons() == Qt::LeftButton && !event->modifiers())
        chooseLine(line, Qt::ShiftModifier);
}

void RowView::keyPressEvent(QKeyEvent* event)
{
    const int before = currentIndex().row();
    QTableView::keyPressEvent(event);
    const bool hasMoved = currentIndex().row() != before && !event->modifiers().testFlag(Qt::ControlModifier);
    if (currentIndex().isValid() && (hasMoved || event->key() == Qt::Key_Space))
        chooseLine(currentIndex().row(), event->modifiers());
    else if (event->key() == Qt::Key_Escape)
        m_selection.select({});
}

void RowView::chooseLine(int line, Qt::KeyboardModifiers keys)
{
    m_anchor = keys.testFlag(Qt::ShiftModifier) ? std::min(m_anchor, m_model->rowCount() - 1) : line;
    const auto first = m_model->rows().begin();
    m_selection.choose({first + std::min(line, m_anchor), first + std::max(line, m_anchor) + 1}, keys);
}

/// Rows that were selected elsewhere are brought into sight.
void RowView::followSelection()
{
    viewport()->update();
    const RowList& rows = m_model->rows();
    const auto first = std::ranges::find_if(rows, [this](std::uint32_t row) { return m_selection.contains(row); });
    if (!hasFocus() && first != rows.end())
        scrollTo(m_model->index(static_cast<int>(first - rows.begin()), std::max(columnAt(0), 0)), PositionAtCenter);
}

void RowView::fitColumns()
{
    constexpr int sampledLines = 20;
    const int lines = m_model->rowCount();
    for (int column = 0; column < std::min(m_model->columnCount(), 500); ++column) {
        int width = fontMetrics().horizontalAdvance(
                        m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().left(30))
                    + 14;
        for (int sample = 0; lines > 0 && sample <= sampledLines; ++sample) {
            const QModelIndex cell =
                m_model->index(static_cast<int>(qint64{lines - 1} * sample / sampledLines), column);
            width = std::max(width, fontMetrics().horizontalAdvance(cell.data().toString().left(30)));
        }
        setColumnWidth(column, std::max(width + 22, 84));
    }
}

void RowView::copySelection() const
{
    TextTable table;
    for (int column = 0; column < m_model->columnCount(); ++column)
        table.header << m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    for (int line = 0; line < m_model->rowCount(); ++line) {
        if (!m_selection.contains(m_model->rows()[line]))
            continue;
        QStringList& cells = table.rows.emplace_back();
        for (int column = 0; column < m_model->columnCount(); ++column)
            cells << m_model->index(line, column).data().toString();
    }
    QGuiApplication::clipboard()->setText(QString::fromUtf8(table.csv()));
}

} // namespace lehr
