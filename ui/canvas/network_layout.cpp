#include "ui/canvas/network_layout.h"

#include "core/model/design.h"

#include <QFontMetricsF>
#include <QLineF>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int mostNeuronsShown = 24; // Bounds the edges between two columns, whatever their widths.
constexpr double closestNeurons = 10;
constexpr double closestThumbnails = 21;
constexpr double edgeReach = 3; // How near the pointer has to be.
constexpr double stepperWidth = 15;
constexpr double insertWidth = 18;

double nameRoom(const QStringList& names, const QFontMetricsF& metrics, double most)
{
    double widest = 0;
    for (const QString& name : names.mid(0, 500))
        widest = std::max(widest, metrics.horizontalAdvance(name));
    return std::max(std::min(widest, most) + 28, 40.0);
}

} // namespace

NetworkLayout::NetworkLayout(const NetworkSketch& sketch, const QSizeF& size, const QFont& font, int firstInput)
    : m_size(size)
{
    if (sketch.widths.empty())
        return;
    const QFontMetricsF metrics(font);
    m_line = metrics.height() + 8;
    const int widest = *std::max_element(sketch.widths.begin() + 1, sketch.widths.end());
    m_numberWidth = metrics.horizontalAdvance(QString(QString::number(std::max(widest, 10)).size(), '0')) + 4;
    m_left = nameRoom(sketch.inputNames, metrics, 0.22 * size.width()) + 6;
    const double right = size.width() - nameRoom(sketch.outputNames, metrics, 0.2 * size.width());
    m_pitch = (right - m_left) / (sketch.columnCount() - 1);
    m_middle = size.height() / 2;

    const double height = std::max(size.height() - 2 * m_line - 16, 40.0);
    const bool hasThumbnails = sketch.widths.front() <= 2;
    const double closest = hasThumbnails ? closestThumbnails : closestNeurons;
    m_radius = std::clamp(std::min(height / (hasThumbnails ? 16 : 30), m_pitch / 4), 2.0, hasThumbnails ? 16.0 : 13.0);
    const double furthest = std::max(3.2 * m_radius, 26.0);
    for (int column = 0; column < sketch.columnCount(); ++column) {
        const int width = sketch.nodeCount(column);
        const bool isNamed = column == 0 || column + 1 == sketch.columnCount();
        const int room = std::clamp(
            static_cast<int>(height / (isNamed ? std::max(metrics.height(), closest) : closest)), 4, mostNeuronsShown);
        const int places = std::min(width, room);
        const int gap = width <= room || column == 0 ? 0 : hasThumbnails ? 1 : 2;
        const int firstCount = (places - gap + 1) / 2;
        const double spacing = std::min(height / places, furthest);
        m_radius = std::min(m_radius, 0.42 * spacing);
        const int scrolled = std::clamp(firstInput, 0, width - places);
        m_hidesInputs |= column == 0 && places < width;
        std::vector<Neuron>& shown = m_columns.emplace_back();
        for (int place = 0; place < places; ++place) {
            if (place < firstCount || place >= firstCount + gap) {
                shown.push_back({column == 0          ? scrolled + place
                                 : place < firstCount ? place
                                                      : width - places + place,
                                 {x(column), m_middle + (place - (places - 1) / 2.0) * spacing}});
            }
        }
    }
}

QRectF NetworkLayout::rect(const CanvasPart& part) const
{
    using Kind = CanvasPart::Kind;
    const double centre = x(part.layer + 1);
    const bool hasSteppers = m_pitch >= m_numberWidth + 2 * stepperWidth + insertWidth + 6;
    const double half = std::min(m_numberWidth / 2 + (hasSteppers ? stepperWidth + 2 : 4), m_pitch / 2);
    const double top = 9;
    const auto square = [](double x, double y, double side) { return QRectF(x - side / 2, y - side / 2, side, side); };
    switch (part.kind) {
    case Kind::Layer:
        if (part.layer == hiddenCount())
            return {centre - m_radius - 5, top, 2 * m_radius + 10, m_size.height() - top - m_line};
        return {centre - half, top - 1, 2 * half, m_size.height() - top};
    case Kind::Width:
        return {centre - m_numberWidth / 2, top, m_numberWidth, m_line};
    case Kind::Narrow:
        return hasSteppers ? QRectF(centre - m_numberWidth / 2 - stepperWidth, top, stepperWidth, m_line) : QRectF();
    case Kind::Widen:
        return hasSteppers ? QRectF(centre + m_numberWidth / 2, top, stepperWidth, m_line) : QRectF();
    case Kind::Remove:
        return square(centre + half - 1, top - 1, 14);
    case Kind::Insert:
        if (m_pitch < 2 * half + insertWidth || hiddenCount() >= maximumHiddenLayers)
            return {};
        return square(centre - m_pitch / 2, top + m_line / 2, insertWidth);
    case Kind::Activation: {
        const double reach = std::min({m_pitch / 2 - 2, m_size.width() - centre, 70.0});
        return {centre - reach, m_size.height() - m_line - 1, 2 * reach, m_line};
    }
    case Kind::MoreInputs:
        return m_hidesInputs ? QRectF(0, m_size.height() - m_line - 1, m_left + m_radius, m_line) : QRectF();
    case Kind::Nothing:
        break;
    }
    return {};
}

CanvasPart NetworkLayout::partAt(const QPointF& point, int selectedLayer) const
{
    using Kind = CanvasPart::Kind;
    if (m_columns.empty())
        return {};
    if (rect({Kind::MoreInputs}).contains(point))
        return {Kind::MoreInputs};
    for (const Kind kind :
         {Kind::Remove, Kind::Insert, Kind::Narrow, Kind::Widen, Kind::Width, Kind::Activation, Kind::Layer}) {
        const int count = hiddenCount() + (kind == Kind::Insert || kind == Kind::Layer ? 1 : 0);
        for (int layer = 0; layer < count; ++layer) {
            if ((kind != Kind::Remove || layer == selectedLayer) && rect({kind, layer}).contains(point))
                return {kind, layer};
        }
    }
    return {};
}

CanvasSpot NetworkLayout::spotAt(const QPointF& point) const
{
    CanvasSpot spot;
    double nearest = edgeReach;
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        const double along = (point.x() - x(column - 1)) / m_pitch;
        for (const Neuron& to : m_columns[column]) {
            if (QLineF(to.centre, point).length() <= m_radius + 1)
                return {column, to.unit};
            if (column == 0 || along < 0 || along > 1)
                continue;
            for (const Neuron& from : m_columns[column - 1]) {
                const double rise = to.centre.y() - from.centre.y();
                const double distance =
                    std::abs(from.centre.y() + along * rise - point.y()) * m_pitch / std::hypot(m_pitch, rise);
                if (distance < nearest) {
                    nearest = distance;
                    spot = {column, to.unit, from.unit};
                }
            }
        }
    }
    return spot;
}

int NetworkLayout::nearestHiddenLayer(double position) const
{
    return std::clamp(qRound((position - m_left) / m_pitch) - 1, 0, std::max(hiddenCount() - 1, 0));
}

} // namespace lehr
