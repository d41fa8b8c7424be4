#include "core/study/study_text.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"
#include "ui/compare/plots/study_plots.h"

#include <QObject>
#include <QPainter>

namespace lehr {

EntrySpots paintRanking(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    constexpr std::array edges{0.0, 0.06, 0.32, 0.54, 0.72, 0.84, 1.0};
    const double line = bounds.height() / (view.count() + 1);
    const auto drawRow = [&](int row, const QStringList& cells) {
        for (int column = 0; column < cells.size(); ++column) {
            drawElided(painter,
                       {bounds.left() + edges[column] * bounds.width(), bounds.top() + row * line,
                        (edges[column + 1] - edges[column]) * bounds.width() - 6, line},
                       Qt::AlignLeft, cells[column]);
        }
    };
    painter.setPen(theme().muted);
    drawRow(0, {"#", QObject::tr("Entry"), QObject::tr("Median validation %1").arg(toQString(errorName(view.study))),
                QObject::tr("Best to worst run"), QObject::tr("Held out"), QObject::tr("Tied with")});
    painter.fillRect(QRectF(bounds.left(), bounds.top() + line - 1, bounds.width(), 1), theme().border);
    for (int place = 1; const EntryStanding& standing : view.ranking) {
        const auto& [median, low, high] = standing.validation;
        drawMarker(painter, {bounds.left() + edges[1] * bounds.width() - 10, bounds.top() + (place + 0.5) * line},
                   standing.entry, 3.5);
        painter.setPen(theme().text);
        drawRow(place,
                {QString::number(place), view.nameOf(standing.entry),
                 standing.succeeded == 0 && standing.failed > 0 ? QObject::tr("failed") : formatNumber(median, 3),
                 standing.succeeded > 0 ? formatNumber(low, 3) + " – " + formatNumber(high, 3) : QString(),
                 formatNumber(standing.heldOut.median, 3), toQString(placesText(standing.tiedWith))});
        ++place;
    }
    return {};
}

} // namespace lehr
