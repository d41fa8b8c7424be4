#include "core/study/shrink.h"
#include "core/study/study_text.h"
#include "ui/charts/plot_axes.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"
#include "ui/compare/plots/study_plots.h"

#include <QObject>
#include <QPainter>

#include <cmath>

namespace lehr {
namespace {

void paintErrorRow(QPainter& painter, const QRectF& area, const AxisScale& scale, const StudyView& view, int entry)
{
    const EntryStanding& standing = view.standingOf(entry);
    const auto at = [&](double error) {
        return QPointF(area.left() + scale.shareOf(error) * area.width(), area.center().y());
    };
    if (standing.succeeded == 0) {
        painter.setPen(theme().bad);
        drawElided(painter, area, Qt::AlignLeft, standing.failed > 0 && area.height() > 9 ? QObject::tr("failed") : "");
        return;
    }
    const bool isDimmed = view.isDimmed(entry);
    painter.setPen(QPen(faded(entryColour(entry), isDimmed ? 0.08 : 0.35), 2));
    painter.drawLine(at(standing.validation.low), at(standing.validation.high));
    const QPointF reach(0, std::min(8.0, 0.45 * area.height()));
    painter.setPen(QPen(entryColour(entry, isDimmed), 1.5));
    painter.drawLine(at(standing.validation.median) - reach, at(standing.validation.median) + reach);
    for (const Trial& trial : view.study.entries[entry].trials) {
        if (trial.failure.empty() && std::isfinite(trial.validationError))
            drawMarker(painter, at(trial.validationError), entry, std::clamp(area.height() / 3, 1.5, 3.8), isDimmed);
    }
}

/// Shades the region that meets the tolerance and the budget of flash.
void paintGoals(QPainter& painter, const PlotAxes& axes, const Study& study)
{
    QRectF good = axes.area();
    painter.setPen(QPen(theme().good, 1, Qt::DashLine));
    if (const auto budget = study.settings.flashBudget)
        good.setRight(std::clamp(axes.map(static_cast<double>(*budget), 1).x(), good.left(), good.right()));
    if (const double tolerance = toleranceOf(study); !std::isnan(tolerance)) {
        good.setTop(std::min(axes.map(1, tolerance).y(), good.bottom()));
        painter.drawLine(good.topLeft(), good.topRight());
        painter.drawText(good.topLeft() + QPointF(6, -5), QObject::tr("tolerance %1").arg(formatNumber(tolerance)));
    }
    if (good.right() < axes.area().right())
        painter.drawLine(good.topRight(), good.bottomRight());
    if (good != axes.area())
        painter.fillRect(good, faded(theme().good, 0.08));
}

void paintSizeLabel(QPainter& painter, const QRectF& area, const QPointF& point, const StudyEntry& entry)
{
    const InferenceCost& cost = entry.cost;
    const QString text = toQString(entry.run->model.lead().topology.shape()) + '\n'
                         + (cost.chip ? QObject::tr("%1 bytes of flash · %2 cycles")
                                            .arg(formatCount(cost.chip->flashBytes), formatCount(cost.chip->cycles))
                                      : QObject::tr("%1 bytes · %2 multiply-adds")
                                            .arg(formatCount(cost.bytes), formatCount(cost.multiplyAdds)));
    QRectF box = painter.boundingRect(area, Qt::AlignCenter, text).adjusted(-7, -4, 7, 4);
    box.moveCenter(point + QPointF(0, (point.y() > area.top() + 55 ? -1 : 1) * (box.height() / 2 + 12)));
    box.moveLeft(std::max(area.left(), std::min(box.left(), area.right() - box.width())));
    painter.setPen(theme().border);
    painter.setBrush(faded(theme().card, 0.92));
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme().text);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace

EntrySpots paintErrors(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    if (view.study.endedTrials() == 0)
        return paintHint(painter, bounds, QObject::tr("The final error of each run will show here."));
    const QFontMetricsF metrics(painter.font());
    Range range;
    double nameWidth = 0;
    for (const EntryStanding& standing : view.ranking) {
        range.include(standing.validation.low);
        range.include(standing.validation.high);
        nameWidth = std::max(nameWidth, metrics.horizontalAdvance(view.nameOf(standing.entry)) + 2);
    }
    const double rowHeight = (bounds.height() - 2 * metrics.height() - 3) / view.count();
    const bool hasNames = rowHeight >= 0.8 * metrics.height();
    nameWidth = hasNames ? std::min(nameWidth, 0.38 * bounds.width()) : 0;
    const auto scale = AxisScale::logarithmicIfWide(range);
    const auto axes = PlotAxes::labelled(bounds.adjusted(nameWidth + 10, 0, 0, 0), painter.font(), scale, {},
                                         QObject::tr("validation %1").arg(toQString(errorName(view.study))));
    axes.drawWithGrid(painter);
    const QRectF& area = axes.area();

    EntrySpots spots;
    for (int place = 0; place < view.count(); ++place) {
        const int entry = view.ranking[place].entry;
        const double top = area.top() + place * rowHeight;
        painter.setPen(faded(theme().text, view.isDimmed(entry) ? 0.35 : 1));
        if (hasNames)
            drawElided(painter, {bounds.left(), top - 2, nameWidth, rowHeight + 4}, Qt::AlignRight, view.nameOf(entry));
        paintErrorRow(painter, {area.left(), top, area.width(), rowHeight}, scale, view, entry);
        spots.push_back({entry, {}, {bounds.left(), top, bounds.width(), rowHeight}});
    }
    return spots;
}

EntrySpots paintSizes(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    const Study& study = view.study;
    const StudyEntry* chosen = chosenSize(study);
    if (!chosen)
        return paintHint(painter, bounds, QObject::tr("Each size that is tried becomes a point here."));
    const bool hasTolerance = !std::isnan(toleranceOf(study));
    const auto errorOf = hasTolerance ? errorBoundOf : validationErrorOf;
    Range sizes;
    Range errors;
    for (const StudyEntry& entry : study.entries) {
        sizes.include(sizeOf(study, entry));
        errors.include(errorOf(entry));
    }
    errors.include(std::max(toleranceOf(study), errors.low / 100));
    const Theme colours = theme();
    const auto axes = PlotAxes::labelled(
        bounds, painter.font(), AxisScale::logarithmicIfWide(sizes), AxisScale::logarithmicIfWide(errors, 0.1),
        QObject::tr("%1, against validation %2%3")
            .arg(study.settings.chip ? QObject::tr("bytes of flash") : QObject::tr("weights"),
                 toQString(errorName(study)), hasTolerance ? QObject::tr(" with its margin") : QString()));
    axes.drawWithGrid(painter);
    paintGoals(painter, axes, study);

    EntrySpots spots;
    QPolygonF front; // The least error at each size or below.
    for (int entry = 0; entry < view.count(); ++entry) {
        const StudyEntry& size = study.entries[entry];
        if (!std::isfinite(errorOf(size) + sizeOf(study, size)))
            continue;
        const QPointF point = axes.map(sizeOf(study, size), errorOf(size));
        spots.push_back({entry, QPolygonF(QList{point})});
        if (front.isEmpty() || point.y() > front.last().y())
            front << point;
    }
    painter.setPen(QPen(faded(colours.accent, 0.4), 1.5));
    painter.drawPolyline(front);
    for (const EntrySpot& spot : spots) {
        const StudyEntry& size = study.entries[spot.entry];
        const double radius = &size == chosen || spot.entry == view.highlighted ? 6.5 : 4.5;
        painter.setPen(colours.card);
        painter.setBrush(meetsGoals(study, size) ? colours.good : colours.accent);
        painter.drawEllipse(spot.line.first(), radius, radius);
    }
    for (const EntrySpot& spot : spots) {
        if (view.highlighted < 0 ? &study.entries[spot.entry] == chosen : spot.entry == view.highlighted)
            paintSizeLabel(painter, axes.area(), spot.line.first(), study.entries[spot.entry]);
    }
    return spots;
}

} // namespace lehr
