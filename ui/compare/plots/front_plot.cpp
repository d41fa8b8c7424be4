#include "ui/charts/plot_axes.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/study_plots.h"

#include <QObject>
#include <QPainter>

namespace lehr {

EntrySpots paintFront(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    if (!view.study.discovery || view.study.discovery->front.empty())
        return paintHint(painter, bounds, QObject::tr("The best activation for each cost will show here."));
    const std::vector<Find>& front = view.study.discovery->front;
    const double line = QFontMetricsF(painter.font()).height() + 1;
    const QRectF list(bounds.topLeft() + QPointF(0.45 * bounds.width(), 0), bounds.bottomRight());
    Range costs{0, 0};
    Range errors;
    for (const Find& find : front) {
        costs.include(static_cast<double>(find.operations));
        errors.include(find.error);
    }
    const auto axes =
        PlotAxes::labelled({bounds.topLeft(), list.bottomLeft()}, painter.font(), costs.padded(0.08),
                           AxisScale::logarithmicIfWide(errors, 0.12), QObject::tr("operations"), QObject::tr("error"));
    axes.drawWithGrid(painter);

    EntrySpots spots;
    for (int place = 0; place < std::ssize(front); ++place) {
        const Find& find = front[place];
        const QPointF centre = axes.map(static_cast<double>(find.operations), find.error);
        const QColor colour = find.isPreset ? theme().muted : theme().accent;
        if (place > 0) {
            const QPointF last = axes.map(static_cast<double>(front[place - 1].operations), front[place - 1].error);
            painter.setPen(theme().border);
            painter.drawPolyline(QPolygonF({last, {centre.x(), last.y()}, centre}));
        }
        painter.setPen(QPen(colour, 6, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(centre);
        // The list has the most accurate first.
        const QRectF row(list.left(), list.top() + line * static_cast<double>(std::ssize(front) - 1 - place),
                         list.width(), line);
        const bool fits = row.bottom() <= list.bottom();
        if (fits)
            drawElided(painter, row, Qt::AlignLeft,
                       QString("%1   %2").arg(formatNumber(find.error, 3), toQString(find.activation)));
        spots.push_back({place, QPolygonF({centre}), fits ? row : QRectF()});
    }
    return spots;
}

} // namespace lehr
