#include "core/study/ranking_table.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"
#include "ui/compare/plots/study_plots.h"

#include <QPainter>

#include <numeric>

namespace lehr {

EntrySpots paintRanking(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    const std::vector<std::vector<std::string>> cells = rankingCells(view.study);
    const QFontMetricsF metrics(painter.font());
    std::vector<double> widths(cells.front().size());
    for (const auto& row : cells) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], metrics.horizontalAdvance(toQString(row[column]))
                                                          + (column == 0 ? 1.5 : 0.8) * metrics.height());
    }
    const double stretch = bounds.width() / std::reduce(widths.begin(), widths.end());
    painter.save();
    painter.setFont(scaledFont(painter.font(), std::clamp(0.95 * stretch, 0.6, 1.0)));
    const double line = bounds.height() / static_cast<double>(cells.size());
    painter.fillRect(QRectF(bounds.left(), bounds.top() + line - 1, bounds.width(), 1), theme().border);
    for (QPointF at = bounds.topLeft(); const auto& row : cells) {
        const bool isHeader = &row == &cells.front();
        if (const auto entry = std::ranges::find(view.study.entries, row[1], &StudyEntry::name); !isHeader)
            drawMarker(painter, at + QPointF(0.7 * stretch * widths[0], line / 2),
                       static_cast<int>(entry - view.study.entries.begin()), 3.5);
        painter.setPen(isHeader ? theme().muted : theme().text);
        for (std::size_t column = 0; column < row.size(); ++column) {
            drawElided(painter, {at, QSizeF(stretch * widths[column] - 1, line)}, Qt::AlignLeft,
                       toQString(row[column]));
            at.rx() += stretch * widths[column];
        }
        at = {bounds.left(), at.y() + line};
    }
    painter.restore();
    return {};
}

} // namespace lehr
