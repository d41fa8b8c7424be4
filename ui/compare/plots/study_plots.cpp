#include "ui/compare/plots/study_plots.h"

#include "core/study/study_text.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"

#include <QObject>
#include <QPainter>

#include <algorithm>

namespace lehr {
namespace {

double distanceToSegment(const QPointF& point, const QPointF& from, const QPointF& to)
{
    const QPointF along = to - from;
    const double share = QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QLineF(point, from + std::clamp(share, 0.0, 1.0) * along).length();
}

int rankingHeight(const StudyView& view)
{
    return 22 * (view.count() + 3);
}

/// Gives the height it took.
double paintKey(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    const double line = QFontMetricsF(painter.font()).height() + 4;
    QPointF at = bounds.topLeft();
    for (int entry = 0; entry < view.count(); ++entry) {
        const double width = std::min(QFontMetricsF(painter.font()).horizontalAdvance(view.nameOf(entry)) + 2, 240.0);
        if (at.x() + 30 + width > bounds.right())
            at = {bounds.left(), at.y() + line};
        painter.setPen(entryPen(entry, 1.8));
        painter.drawLine(at + QPointF(0, line / 2), at + QPointF(24, line / 2));
        drawMarker(painter, at + QPointF(12, line / 2), entry, 3.5);
        painter.setPen(theme().text);
        drawElided(painter, {at.x() + 30, at.y(), width, line}, Qt::AlignLeft, view.nameOf(entry));
        at.rx() += width + 48;
    }
    return at.y() + line - bounds.top();
}

} // namespace

int entryAt(const EntrySpots& spots, const QPointF& point)
{
    int entry = -1;
    double nearest = 12;
    for (const EntrySpot& spot : spots) {
        if (spot.box.contains(point))
            return spot.entry;
        for (qsizetype index = 0; index < spot.line.size(); ++index) {
            const double distance = distanceToSegment(point, spot.line[index > 0 ? index - 1 : 0], spot.line[index]);
            if (distance < nearest) {
                nearest = distance;
                entry = spot.entry;
            }
        }
    }
    return entry;
}

QString titleOf(StudyPlot plot)
{
    return QStringList{QObject::tr("Activations"), QObject::tr("Learning"), QObject::tr("Final errors"),
                       QObject::tr("Fits"),        QObject::tr("Ranking"),  QObject::tr("Error against size")}
        .at(static_cast<int>(plot));
}

EntrySpots paintHint(QPainter& painter, const QRectF& bounds, const QString& text)
{
    painter.setPen(theme().muted);
    painter.drawText(bounds, Qt::AlignCenter | Qt::TextWordWrap, text);
    return {};
}

EntrySpots paintStudyPlot(QPainter& painter, const QRectF& bounds, StudyPlot plot, const StudyView& view)
{
    constexpr std::array painters{paintFunctions, paintEnergy, paintErrors, paintFits, paintRanking, paintSizes};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(painter.font(), 0.88));
    EntrySpots spots = painters.at(static_cast<std::size_t>(plot))(painter, bounds, view);
    painter.restore();
    return spots;
}

QSize sheetSize(const std::vector<StudyPlot>& plots, const StudyView& view)
{
    if (plots.size() > 1)
        return {1200, 860 + rankingHeight(view)};
    return {800, plots.front() == StudyPlot::Ranking ? 100 + rankingHeight(view) : 500};
}

void paintSheet(QPainter& painter, const QSize& size, const std::vector<StudyPlot>& plots, StudyView view)
{
    constexpr double gap = 20;
    view.highlighted = -1;
    const bool isSizes = plots.front() == StudyPlot::Sizes;
    QRectF free = QRectF({}, size).adjusted(gap, gap / 2, -gap, -gap / 2);
    const double line = QFontMetricsF(painter.font()).height() + 8;
    painter.setPen(theme().muted);
    drawElided(painter, {free.left(), free.bottom() - line, free.width(), line}, Qt::AlignLeft,
               toQString(isSizes ? shrinkVerdict(view.study)
                                 : rulesText(view.study) + ". " + comparisonVerdict(view.study, view.ranking)));
    free.adjust(0, isSizes ? 0 : paintKey(painter, free, view) + 6, 0, -line);

    // Several charts lie two abreast, above the ranking.
    const int columns = plots.size() > 1 ? 2 : 1;
    const double tableHeight = plots.size() > 1 ? rankingHeight(view) : 0;
    const QSizeF cell((free.width() + gap) / columns, (free.height() - tableHeight) / columns);
    for (int index = 0; index < std::ssize(plots); ++index) {
        const int row = index / columns;
        QRectF box(free.left() + index % columns * cell.width(), free.top() + row * cell.height(), cell.width() - gap,
                   cell.height() - gap / 2);
        if (row == columns)
            box.setBottomRight(free.bottomRight());
        painter.save();
        painter.setFont(scaledFont(painter.font(), 1, QFont::DemiBold));
        painter.setPen(theme().text);
        drawElided(painter, {box.left(), box.top(), box.width(), line}, Qt::AlignLeft, titleOf(plots[index]));
        painter.restore();
        paintStudyPlot(painter, box.adjusted(0, line, 0, 0), plots[index], view);
    }
}

} // namespace lehr
