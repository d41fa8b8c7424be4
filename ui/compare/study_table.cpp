#include "ui/compare/study_table.h"

#include "core/study/shrink.h"
#include "core/study/study_text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>

#include <cmath>

namespace lehr {
namespace {

constexpr int sortRole = Qt::UserRole;
constexpr int entryRole = Qt::UserRole + 1;
constexpr int meanRankColumn = 4;
constexpr int heldOutColumn = 5;
constexpr int failedColumn = 11;

struct StudyCell {
    QString text;
    QVariant order = {}; // Unset: the text.
    Tone tone = Tone::Text;
};

StudyCell measuredCell(double value, Tone tone = Tone::Text, int digits = 3)
{
    return {formatNumber(value, digits), std::isfinite(value) ? value : HUGE_VAL, tone};
}

StudyCell countCell(std::size_t count)
{
    return {formatCount(count), static_cast<double>(count)};
}

QList<std::pair<QString, QString>> columnsOf(StudySession::Kind kind, bool hasChip)
{
    const auto tr = [](const char* text) { return StudyTable::tr(text); };
    const std::pair heldOut{tr("Held out"), tr("The error on rows that had no part in training or ranking.")};
    if (kind == StudySession::Kind::SizeSearch) {
        return {{tr("Weights"), {}},
                {tr("Hidden layers"),
                 tr("The widths that were trained, and after an arrow those that were left without the idle neurons.")},
                {hasChip ? tr("Flash") : tr("Bytes"), hasChip ? tr("An estimate, in bytes.") : QString()},
                {hasChip ? tr("Cycles") : tr("Multiply-adds"), hasChip ? tr("An estimate, for one call.") : QString()},
                {tr("Validation"), tr("The error on the rows that the search chooses by.")},
                heldOut,
                {tr("With margin"),
                 tr("The validation error plus a margin for chance. This must be within the tolerance.")},
                {}};
    }
    return {
        {"#", {}},
        {tr("Entry"), {}},
        {tr("Median"), tr("The middle one of its runs' errors, on rows that they did not learn from.")},
        {tr("95% interval"), tr("Where its typical error lies, with 95% confidence. More runs narrow it.")},
        {tr("Mean rank"), tr("Its place, averaged over all networks and tables.")},
        heldOut,
        {tr("Tied with"), tr("The places in this ranking from which it differs by no more than chance could explain, "
                             "at 95% confidence over all pairs. Two entries are compared run by run on the same rows, "
                             "so they may differ although their intervals overlap.")},
        {tr("Time"), tr("How long one of its runs took.")},
        {tr("Operations"),
         tr("The operations in one prediction: multiply-adds and activations. A function such as exp counts as 10.")},
        {tr("Moves"),
         tr("Guided moves follow the gradient. Blind moves are random, for activations that have no slope.")},
        {tr("Decay"), tr("The weight decay of its runs. A larger one makes a smoother model.")},
        {tr("Failed"), tr("How many of its runs overflowed or could not start.")},
        {}};
}

QList<StudyCell> comparisonCells(const StudyView& view, int index)
{
    const StudyEntry& entry = view.study.entries[index];
    const EntryStanding& standing = view.standingOf(index);
    const bool hasResult = standing.succeeded > 0;
    const auto meanRank = std::ranges::find(view.meanRanks, entry.name, &MeanRank::name);
    StudyCell time = measuredCell(standing.seconds, Tone::Text, 2);
    time.text += hasResult ? " s" : "";
    return {{hasResult ? QString::number(view.placeOf(index) + 1) : "", view.placeOf(index), Tone::Muted},
            {view.nameOf(index)},
            measuredCell(standing.validation.median),
            {toQString(intervalText(standing.interval)), hasResult ? standing.interval.high : HUGE_VAL, Tone::Muted},
            measuredCell(meanRank == view.meanRanks.end() ? notMeasured : meanRank->rank),
            measuredCell(standing.heldOut.median, Tone::Muted),
            {toQString(placesText(standing.tiedWith)), static_cast<int>(standing.tiedWith.size())},
            time,
            countCell(entry.cost.operations),
            {toQString(entry.moves), {}, Tone::Muted},
            measuredCell(standing.weightDecay, Tone::Muted, 2),
            {QString::number(standing.failed), standing.failed, standing.failed > 0 ? Tone::Bad : Tone::Muted}};
}

QList<StudyCell> sizeCells(const StudyView& view, int index)
{
    const Study& study = view.study;
    const StudyEntry& entry = study.entries[index];
    const InferenceCost& cost = entry.cost;
    const auto costCell = [&](std::size_t count) {
        StudyCell cell = study.settings.chip && !cost.chip ? measuredCell(notMeasured) : countCell(count);
        cell.tone = cost.chip && !keepsToBudget(study, entry) ? Tone::Warm : Tone::Text;
        return cell;
    };
    return {countCell(cost.weights),
            {toQString(sizeLabel(study, entry))},
            costCell(cost.chip ? cost.chip->flashBytes : cost.bytes),
            costCell(cost.chip ? cost.chip->cycles : cost.multiplyAdds),
            view.standingOf(index).failed > 0 ? StudyCell{StudyTable::tr("failed"), HUGE_VAL, Tone::Bad}
                                              : measuredCell(validationErrorOf(entry)),
            measuredCell(heldOutErrorOf(entry), Tone::Muted),
            measuredCell(errorBoundOf(entry), meetsTolerance(study, entry) ? Tone::Good : Tone::Text)};
}

QPixmap entrySwatch(int entry, double pixelRatio)
{
    QPixmap swatch(QSize(12, 12) * pixelRatio);
    swatch.setDevicePixelRatio(pixelRatio);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    drawMarker(painter, {6, 6}, entry, 4.5);
    return swatch;
}

class PlainHeader : public QHeaderView {
public:
    PlainHeader()
        : QHeaderView(Qt::Horizontal)
    {
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int column) const override
    {
        const bool isSorted = column == sortIndicatorSection();
        QString text = model()->headerData(column, Qt::Horizontal).toString();
        if (isSorted)
            text += sortIndicatorOrder() == Qt::AscendingOrder ? " ↑" : " ↓";
        painter->fillRect(rect, theme().card);
        painter->fillRect(rect.left(), rect.bottom() - 1, rect.width(), 1, theme().border);
        painter->setFont(scaledFont(font(), 0.92));
        painter->setPen(isSorted ? theme().text : theme().muted);
        drawElided(*painter, rect.adjusted(3, 0, 0, -2), Qt::AlignLeft, text);
    }
};

int entryOf(const QModelIndex& index)
{
    return index.isValid() ? index.data(entryRole).toInt() : -1;
}

} // namespace

StudyTable::StudyTable(StudySession& session, StudySession::Kind kind, QWidget* parent)
    : QTreeView(parent)
    , m_session(session)
    , m_kind(kind)
    , m_rows(new QStandardItemModel(this))
{
    nameColumns();
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(m_rows);
    sorted->setSortRole(sortRole);
    setHeader(new PlainHeader);
    setModel(sorted);
    setToolTip(tr("Click Use, or press Enter, to make an entry's network the current model."));
    setFrameShape(NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setSortingEnabled(true);
    sortByColumn(0, Qt::AscendingOrder);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(1, QHeaderView::Stretch);

    connect(&session, &StudySession::changed, this, &StudyTable::fill);
    connect(&session, &StudySession::highlightChanged, viewport(), qOverload<>(&QWidget::update));
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (hasFocus() && entryOf(index) < m_session.view().count())
            m_session.highlight(entryOf(index));
    });
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == m_rows->columnCount() - 1)
            m_session.adopt(entryOf(index));
    });
    fill();
}

void StudyTable::nameColumns()
{
    const auto columns = columnsOf(m_kind, m_session.view().study.settings.chip.has_value());
    m_rows->setColumnCount(static_cast<int>(columns.size()));
    for (int column = 0; const auto& [title, toolTip] : columns) {
        m_rows->setHeaderData(column, Qt::Horizontal, title);
        m_rows->setHeaderData(column++, Qt::Horizontal, plainToolTip(toolTip), Qt::ToolTipRole);
    }
}

void StudyTable::fill()
{
    const StudyView& view = m_session.view();
    const Theme colours = theme();
    const bool isComparison = m_kind == StudySession::Kind::Comparison;
    nameColumns();
    m_rows->setRowCount(view.count());
    setColumnHidden(meanRankColumn, isComparison && view.study.further.empty());
    setColumnHidden(heldOutColumn, std::ranges::all_of(view.ranking, [](const EntryStanding& each) {
                        return std::isnan(each.heldOut.median);
                    }));
    setColumnHidden(failedColumn,
                    std::ranges::all_of(view.ranking, [](const EntryStanding& each) { return each.failed == 0; }));
    for (int entry = 0; entry < view.count(); ++entry) {
        QList<StudyCell> cells = isComparison ? comparisonCells(view, entry) : sizeCells(view, entry);
        cells << (m_session.isAdopted(entry)
                      ? StudyCell{tr("In use"), {}, Tone::Good}
                      : StudyCell{view.study.entries[entry].run ? tr("Use") : "", {}, Tone::Accent});
        const QString failure = toQString(view.standingOf(entry).failure);
        for (int column = 0; column < cells.size(); ++column) {
            const auto& [text, order, tone] = cells[column];
            const QSize size(fontMetrics().horizontalAdvance(text) + 14, fontMetrics().height() + 5);
            m_rows->setItemData(m_rows->index(entry, column),
                                {{Qt::DisplayRole, text},
                                 {Qt::ForegroundRole, colours.colour(tone)},
                                 {Qt::ToolTipRole, plainToolTip(failure.isEmpty() && column == 1 ? text : failure)},
                                 {Qt::SizeHintRole, size},
                                 {sortRole, order.isValid() ? order : text},
                                 {entryRole, entry}});
        }
        if (isComparison)
            m_rows->setData(m_rows->index(entry, 1), entrySwatch(entry, devicePixelRatioF()), Qt::DecorationRole);
    }
    viewport()->update(); // Otherwise rows that changed places keep the cells of those that stood there.
}

void StudyTable::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    if (entryOf(index) == m_session.view().highlighted)
        drawPanel(*painter, option.rect, theme().track, theme().track, 4);
    QStyleOptionViewItem cell = option;
    cell.state &= ~QStyle::State_HasFocus;
    for (int column = 0; column < model()->columnCount(); ++column) {
        cell.rect = visualRect(index.siblingAtColumn(column));
        itemDelegate()->paint(painter, cell, index.siblingAtColumn(column));
    }
}

void StudyTable::mouseMoveEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->position().toPoint());
    viewport()->setCursor(index.column() == m_rows->columnCount() - 1 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    m_session.highlight(entryOf(index));
}

void StudyTable::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        m_session.adopt(entryOf(currentIndex()));
    else
        QTreeView::keyPressEvent(event);
}

void StudyTable::leaveEvent(QEvent* /*event*/)
{
    m_session.highlight(-1);
}

void StudyTable::changeEvent(QEvent* event)
{
    QTreeView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        fill();
}

} // namespace lehr
