#pragma once

#include "ui/canvas/network_sketch.h"

#include <QFont>
#include <QRectF>

namespace lehr {

/// Something on the canvas that can be pointed at.
struct CanvasPart {
    enum class Kind { Nothing, Layer, Width, Narrow, Widen, Remove, Insert, Activation, MoreInputs };

    Kind kind = Kind::Nothing;
    int layer = -1; // For Insert, the position that the new layer takes.

    bool operator==(const CanvasPart&) const = default;
};

/// A neuron or, with `from`, the edge to it from that neuron of the column before.
struct CanvasSpot {
    int column = -1; // -1 for nothing.
    int unit = 0;
    int from = -1;

    bool operator==(const CanvasSpot&) const = default;
};

/// Where everything on the canvas lies. Column 0 holds the inputs, so layer n is column n + 1.
/// A layer with more neurons than fit shows its first and last ones around a gap. The inputs scroll.
class NetworkLayout {
public:
    struct Neuron {
        int unit;
        QPointF centre;
    };

    NetworkLayout() = default;
    NetworkLayout(const NetworkSketch& sketch, const QSizeF& size, const QFont& font, int firstInput = 0);

    [[nodiscard]] int hiddenCount() const { return std::max(static_cast<int>(m_columns.size()) - 2, 0); }
    [[nodiscard]] const std::vector<Neuron>& neurons(int column) const { return m_columns[column]; }
    [[nodiscard]] double x(int column) const { return m_left + column * m_pitch; }
    [[nodiscard]] double middle() const { return m_middle; }
    [[nodiscard]] double radius() const { return m_radius; }
    [[nodiscard]] double pitch() const { return m_pitch; }

    /// Empty if there is no room for it.
    [[nodiscard]] QRectF rect(const CanvasPart& part) const;

    /// Only the selected layer has its Remove button.
    [[nodiscard]] CanvasPart partAt(const QPointF& point, int selectedLayer) const;
    [[nodiscard]] CanvasSpot spotAt(const QPointF& point) const;
    [[nodiscard]] int nearestHiddenLayer(double position) const;

private:
    std::vector<std::vector<Neuron>> m_columns;
    QSizeF m_size;
    double m_line = 0; // The height of the rows of controls and activations.
    double m_numberWidth = 0;
    double m_left = 0;
    double m_pitch = 0;
    double m_middle = 0;
    double m_radius = 0;
    bool m_hidesInputs = false;
};

} // namespace lehr
