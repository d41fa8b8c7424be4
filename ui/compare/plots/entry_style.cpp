#include "ui/compare/plots/entry_style.h"

#include "ui/common/theme.h"

#include <QPainter>

#include <array>
#include <cmath>
#include <numbers>

namespace lehr {
namespace {

constexpr int entryColourCount = 7;
thread_local bool areEntriesGrey = false;

} // namespace

QColor entryColour(int entry, bool isDimmed)
{
    if (areEntriesGrey)
        return mix(Qt::black, Qt::white, entry % 3 * 0.28);
    // Their yellow is lost on white, and their black on a dark card.
    constexpr std::array<QRgb, entryColourCount> light{0x0072b2, 0xe69f00, 0x009e73, 0xd55e00,
                                                       0xcc79a7, 0x56b4e9, 0x30343c};
    constexpr std::array<QRgb, entryColourCount> dark{0x2f86d6, 0xe69f00, 0x10b286, 0xe5661a,
                                                      0xd98ab6, 0x8fd3f7, 0xf0e442};
    return faded(QColor((theme().isDark ? dark : light).at(entry % entryColourCount)), isDimmed ? 0.16 : 1);
}

QPen entryPen(int entry, double width, bool isDimmed)
{
    static const QList<QList<qreal>> dashes{{4, 2}, {1, 2}, {5, 2, 1, 2}, {9, 3}, {5, 2, 1, 2, 1, 2}, {2, 5}};
    QPen pen(entryColour(entry, isDimmed), width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (const int style = areEntriesGrey ? entry % entryColourCount : entry / entryColourCount; style > 0)
        pen.setDashPattern(dashes[(style - 1) % dashes.size()]);
    return pen;
}

void drawMarker(QPainter& painter, const QPointF& centre, int entry, double radius, bool isDimmed)
{
    // Corners, and the first one's angle in half turns.
    constexpr std::array<std::pair<int, double>, 7> shapes{
        {{24, 0}, {4, 0.25}, {3, -0.5}, {4, 0}, {3, 0.5}, {3, 0}, {3, 1}}};
    const auto [corners, turn] = shapes.at((areEntriesGrey ? entry : entry / entryColourCount) % shapes.size());
    QPolygonF shape;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = std::numbers::pi * (turn + 2.0 * corner / corners);
        shape << centre + (corners > 4 ? 1 : 1.25) * radius * QPointF(std::cos(angle), std::sin(angle));
    }
    painter.save();
    painter.setPen(QPen(faded(theme().card, isDimmed ? 0 : 0.8), 0.8));
    painter.setBrush(entryColour(entry, isDimmed));
    painter.drawPolygon(shape);
    painter.restore();
}

GreyEntries::GreyEntries(bool isOn)
{
    areEntriesGrey = isOn;
}

GreyEntries::~GreyEntries()
{
    areEntriesGrey = false;
}

bool GreyEntries::areOn()
{
    return areEntriesGrey;
}

} // namespace lehr
