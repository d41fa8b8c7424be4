#pragma once

#include <QPen>

class QPainter;

namespace lehr {

/// Okabe and Ito's colours, which colour-blind readers can tell apart. After seven they repeat, with other dashes and
/// another marker.
[[nodiscard]] QColor entryColour(int entry, bool isDimmed = false);
[[nodiscard]] QPen entryPen(int entry, double width, bool isDimmed = false);
void drawMarker(QPainter& painter, const QPointF& centre, int entry, double radius, bool isDimmed = false);

} // namespace lehr
