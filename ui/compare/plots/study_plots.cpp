#include "ui/compare/plots/study_plots.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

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
    return QStringList{
        QObject::tr("Activations"), QObject::tr("Learning"),    QObject::tr("Final errors"),      QObject::tr("Fits"),
        QObject::tr("Ranking"),     QObject::tr("Discoveries"), QObject::tr("Error against size")}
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
    constexpr std::array painters{paintFunctions, paintEnergy, paintErrors, paintFits,
                                  paintRanking,   paintFront,  paintSizes};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(painter.font(), 0.88));
    EntrySpots spots = painters.at(static_cast<std::size_t>(plot))(painter, bounds, view);
    painter.restore();
    return spots;
}

} // namespace lehr
