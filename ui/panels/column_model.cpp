#include "ui/panels/column_model.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr std::size_t histogramBars = 10;

} // namespace

ColumnModel::ColumnModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent)
    , m_document(document)
    , m_edits(document)
{
    connect(&document, &Document::replaced, this, &ColumnModel::reload);
    connect(&document, &Document::settingsChanged, this, &ColumnModel::announceChange);
    reload();
}

int ColumnModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : static_cast<int>(m_table->columns.size());
}

int ColumnModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FieldCount;
}

QVariant ColumnModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || m_table != m_document.project().table)
        return {};
    const int column = index.row();
    if (role == Qt::DisplayRole)
        return text(column, static_cast<Field>(index.column()));
    if (role == Qt::ToolTipRole)
        return plainToolTip(describe(column));
    if (role == BarsRole)
        return QVariant::fromValue(bars(column));
    if (role != ToneRole)
        return {};
    const Role use = m_edits.role(column);
    const Tone tone = index.column() == Name ? Tone::Text : use == Role::Target ? Tone::Warm : Tone::Accent;
    return static_cast<int>(use == Role::Ignored || index.column() > Use ? Tone::Muted : tone);
}

void ColumnModel::reload()
{
    beginResetModel();
    m_table = m_document.project().table;
    m_summaries.clear();
    endResetModel();
    m_counting.start(
        [table = m_table](const std::stop_token& stop) {
            std::vector<ColumnSummary> summaries;
            while (table && summaries.size() < table->columns.size() && !stop.stop_requested())
                summaries.push_back(summarise(table->columns[summaries.size()], histogramBars));
            return summaries;
        },
        [this](std::vector<ColumnSummary> summaries) {
            m_summaries = std::move(summaries);
            announceChange();
        });
}

void ColumnModel::announceChange()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, Name), index(rowCount() - 1, FieldCount - 1));
}

QString ColumnModel::text(int column, Field field) const
{
    const Column& source = m_table->columns[column];
    if (field == Name)
        return toQString(source.name);
    if (field == Use)
        return label(m_edits.role(column));
    if (field == Type)
        return label(m_edits.isListed(&DataOptions::categorical, column) ? ColumnType::Category : source.type);
    if (m_summaries.empty() || field == Histogram)
        return {};
    const ColumnSummary& summary = m_summaries[column];
    if (field == Missing)
        return summary.missing > 0 ? tr("%1 missing").arg(formatCount(summary.missing)) : QString();
    if (const auto& dataset = m_document.dataset(); dataset && !dataset->columns[column].reason.empty())
        return tr("left out: %1").arg(toQString(dataset->columns[column].reason));
    if (source.hasLabels())
        return tr("%1 different values").arg(formatCount(source.labels.size()));
    if (!std::isfinite(summary.minimum))
        return {};
    const Treatment treatment = m_edits.treatment(column);
    return joinDetails(
        {tr("%1 to %2")
             .arg(toQString(source.textAsRead(summary.minimum)), toQString(source.textAsRead(summary.maximum))),
         treatment.isLog ? tr("log scale") : QString(), cycleLabel(treatment.period)});
}

QString ColumnModel::describe(int column) const
{
    return text(column, Name) + '\n' + joinDetails({text(column, Type), text(column, Remark), text(column, Missing)});
}

QList<double> ColumnModel::bars(int column) const
{
    QList<double> heights;
    if (m_summaries.empty() || m_summaries[column].histogram.empty())
        return heights;
    const std::span counts(m_summaries[column].histogram);
    const auto shown = counts.first(std::min(counts.size(), histogramBars));
    const double tallest = std::max(static_cast<double>(std::ranges::max(shown)), 1.0);
    for (const std::size_t count : shown)
        heights << static_cast<double>(count) / tallest;
    return heights;
}

void ColumnDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme colours = theme();
    const auto tone = static_cast<Tone>(index.data(ColumnModel::ToneRole).toInt());
    const QRectF cell = option.rect;
    painter->setPen(colours.colour(tone));
    if (index.column() == ColumnModel::Name || index.column() > ColumnModel::Use) {
        drawElided(*painter, cell.adjusted(0, 0, -4, 0), Qt::AlignLeft, index.data().toString());
    } else if (index.column() == ColumnModel::Use) {
        drawElided(*painter, cell.adjusted(0, 0, -14, 0), Qt::AlignRight, index.data().toString());
        drawChevron(*painter, {cell.right() - 6, cell.center().y()}, colours.colour(tone));
    } else if (index.column() == ColumnModel::Histogram) {
        const auto heights = index.data(ColumnModel::BarsRole).value<QList<double>>();
        const QColor fill =
            mix(colours.card, mix(colours.muted, colours.accent, 0.3), tone == Tone::Muted ? 0.2 : 0.45);
        for (int bar = 0; bar < heights.size(); ++bar) {
            const int pitch = option.rect.width() / static_cast<int>(heights.size());
            const int height = static_cast<int>(std::ceil(heights[bar] * (cell.height() - 8)));
            painter->fillRect(option.rect.left() + bar * pitch, option.rect.bottom() - 3 - height, pitch - 1, height,
                              fill);
        }
    }
}

QSize ColumnDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const
{
    return {0, option.fontMetrics.height() + 7};
}

} // namespace lehr
