#pragma once

#include "ui/compare/plots/study_view.h"

#include <QPolygonF>

namespace lehr {

enum class StudyPlot { Functions, Energy, Errors, Fits, Ranking, Front, Sizes };

/// Where a plot drew an entry: along a line, or all over a box.
struct EntrySpot {
    int entry = 0;
    QPolygonF line;
    QRectF box;
};
using EntrySpots = std::vector<EntrySpot>;

/// -1 if there is none near.
[[nodiscard]] int entryAt(const EntrySpots& spots, const QPointF& point);

[[nodiscard]] QString titleOf(StudyPlot plot);
EntrySpots paintStudyPlot(QPainter& painter, const QRectF& bounds, StudyPlot plot, const StudyView& view);

// The single plots, in the painter's font.
EntrySpots paintFunctions(QPainter& painter, const QRectF& bounds, const StudyView& view);
EntrySpots paintEnergy(QPainter& painter, const QRectF& bounds, const StudyView& view);
EntrySpots paintErrors(QPainter& painter, const QRectF& bounds, const StudyView& view);
EntrySpots paintSizes(QPainter& painter, const QRectF& bounds, const StudyView& view);
EntrySpots paintFits(QPainter& painter, const QRectF& bounds, const StudyView& view);
EntrySpots paintRanking(QPainter& painter, const QRectF& bounds, const StudyView& view);
/// A spot's entry is its place on the front.
EntrySpots paintFront(QPainter& painter, const QRectF& bounds, const StudyView& view);
/// In place of a plot that has nothing to show yet.
EntrySpots paintHint(QPainter& painter, const QRectF& bounds, const QString& text);

} // namespace lehr
