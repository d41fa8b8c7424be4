#pragma once

#include <QPen>

class QPainter;

namespace lehr {

/// Okabe and Ito's colours, which colour-blind readers can tell apart. After seven they repeat, with other dashes and
/// another marker.
[[nodiscard]] QColor entryColour(int entry, bool isDimmed = false);
[[nodiscard]] QPen entryPen(int entry, double width, bool isDimmed = false);
void drawMarker(QPainter& painter, const QPointF& centre, int entry, double radius, bool isDimmed = false);

/// While one exists with `isOn`, its thread draws entries in greys, each with its own dashes and marker.
class GreyEntries {
public:
    explicit GreyEntries(bool isOn);
    ~GreyEntries();
    Q_DISABLE_COPY_MOVE(GreyEntries)

    [[nodiscard]] static bool areOn();
};

} // namespace lehr
