#include "ui/canvas/network_painter.h"

#include "ui/charts/plot_axes.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QPainter>

#include <QObject>
#include <algorithm>
#include <cmath>
#include <optional>

namespace lehr {
namespace {

/// Wide pens are slow and would blot a dense layer, so only this many of its strongest edges get one.
constexpr std::size_t mostBoldEdges = 24;
constexpr double curveBoxReach = 10; // Beyond a neuron, to the left.

struct Edge {
    QLineF line;
    double weight;
};

} // namespace

void NetworkPainter::paint(QPainter& painter) const
{
    using Kind = CanvasPart::Kind;
    painter.setRenderHint(QPainter::Antialiasing);
    paintHighlights(painter);
    for (int layer = 0; layer + 1 < sketch.columnCount(); ++layer)
        paintEdges(painter, layer);
    for (int column = 0; column < sketch.columnCount(); ++column)
        paintNeurons(painter, column);
    paintNames(painter);
    for (int layer = 0; layer <= layout.hiddenCount(); ++layer)
        paintControl(painter, {Kind::Insert, layer}, "+");
    for (int layer = 0; layer < layout.hiddenCount(); ++layer) {
        paintControl(painter, {Kind::Narrow, layer}, QStringLiteral("−"));
        paintControl(painter, {Kind::Width, layer}, QString::number(sketch.widths[layer + 1]));
        paintControl(painter, {Kind::Widen, layer}, "+");
        if (layer == selectedLayer)
            paintControl(painter, {Kind::Remove, layer}, QStringLiteral("×"));
    }
}

void NetworkPainter::paintHighlights(QPainter& painter) const
{
    using Kind = CanvasPart::Kind;
    const Theme colours = theme();
    if (hovered.layer >= 0 && hovered.kind != Kind::Insert)
        drawPanel(painter, layout.rect({Kind::Layer, hovered.layer}), faded(colours.track, 0.6), Qt::transparent, 8);
    if (selectedLayer >= 0) {
        drawPanel(painter, layout.rect({Kind::Layer, selectedLayer}), mix(colours.card, colours.accent, 0.1),
                  faded(colours.accent, hasFocus ? 1 : 0.45), 8);
    }
}

void NetworkPainter::paintEdges(QPainter& painter, int layer) const
{
    const Theme colours = theme();
    std::vector<Edge> edges;
    std::optional<QLineF> pointedAt;
    for (const auto& to : layout.neurons(layer + 1)) {
        for (const auto& from : layout.neurons(layer)) {
            const double weight = model ? sketch.weightOf(*model, layer, to.unit, from.unit) : 0;
            edges.push_back({{from.centre, to.centre}, std::isfinite(weight) ? weight : 0});
            if (spot == CanvasSpot{layer + 1, to.unit, from.unit})
                pointedAt = edges.back().line;
        }
    }
    // Less for each edge, the more crowded they are.
    const double ink = std::clamp(0.8 * std::sqrt(layout.pitch() / static_cast<double>(edges.size())), 0.25, 1.0);
    std::ranges::sort(edges, {}, [](const Edge& edge) { return std::abs(edge.weight); });
    const double largest = std::abs(edges.back().weight);
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const Edge& edge = edges[index];
        if (largest == 0) {
            painter.setPen(QPen(faded(colours.muted, 0.3 * ink), 0));
        } else {
            const double strength = std::abs(edge.weight) / largest;
            const bool isBold = edges.size() - index <= mostBoldEdges;
            const double opacity = (0.07 + 0.75 * strength) * (isBold ? 1 : ink);
            painter.setPen(QPen(faded(edge.weight > 0 ? colours.accent : colours.warm, opacity),
                                isBold ? 0.8 + 1.4 * strength : 0));
        }
        painter.drawLine(edge.line);
    }
    if (pointedAt) {
        painter.setPen(QPen(colours.text, 2));
        painter.drawLine(*pointedAt);
    }
}

void NetworkPainter::paintNeurons(QPainter& painter, int column) const
{
    const Theme colours = theme();
    painter.setPen(QPen(mix(colours.text, colours.card, 0.2), 1.1));
    painter.setBrush(colours.card);
    for (const auto& neuron : layout.neurons(column)) {
        if (faces && column > 0)
            faces->paint(painter, column - 1, neuron.unit, neuron.centre, layout.radius());
        else if (column > 0 || !paintCurve(painter, neuron))
            painter.drawEllipse(neuron.centre, layout.radius(), layout.radius());
    }

    const auto& shown = layout.neurons(column);
    if (column == 0 || std::ssize(shown) == sketch.widths[column])
        return;
    const std::size_t afterGap = (shown.size() + 1) / 2;
    const QPointF gap = (shown[afterGap - 1].centre + shown[afterGap].centre) / 2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.text);
    for (const double shift : {-5, 0, 5})
        painter.drawEllipse(gap + QPointF(0, shift), 1.3, 1.3);
}

bool NetworkPainter::paintCurve(QPainter& painter, const NetworkLayout::Neuron& input) const
{
    if (!model)
        return false;
    const Topology& topology = model->lead().topology;
    const float* heights = topology.curveHeights().in(model->lead().members.front().values).data();
    std::vector<std::vector<QPointF>> curves;
    Range across;
    Range up;
    for (const Curve& curve : topology.stage.curves) {
        if (curve.input == sketch.inputStarts[input.unit]) {
            for (std::vector<QPointF>& points = curves.emplace_back(); const float knot : curve.knots) {
                across.include(knot);
                up.include(points.emplace_back(knot, curve.at(knot, heights)).y());
            }
        }
        heights += curve.rampCount();
    }
    if (curves.empty())
        return false;
    const double half = std::max(layout.radius(), 0.45 * painter.fontMetrics().height());
    const QRectF box(input.centre - QPointF(half + curveBoxReach, half), input.centre + QPointF(layout.radius(), half));
    painter.save();
    painter.setPen(QPen(theme().muted, 0.8));
    painter.drawRoundedRect(box, 2, 2);
    painter.setPen(QPen(theme().accent, 1));
    for (const std::vector<QPointF>& points : curves)
        PlotAxes(box.adjusted(1, 1, -1, -1), across, up.padded(0.1)).drawCurve(painter, points);
    painter.restore();
    return true;
}

void NetworkPainter::paintNames(QPainter& painter) const
{
    const Theme colours = theme();
    const int last = sketch.columnCount() - 1;
    const double margin = layout.radius() + 7;
    const double outputsLeft = layout.x(last) + margin;
    const bool hasCurves = model && !model->lead().topology.stage.curves.empty();
    painter.setPen(colours.text);
    for (const auto& neuron : layout.neurons(0)) {
        drawElided(painter, {0, neuron.centre.y() - 12, layout.x(0) - margin - (hasCurves ? curveBoxReach : 0), 24},
                   Qt::AlignRight, sketch.inputNames[neuron.unit]);
    }
    for (const auto& neuron : layout.neurons(last)) {
        drawElided(painter, {outputsLeft, neuron.centre.y() - 12, painter.window().width() - outputsLeft, 24},
                   Qt::AlignLeft, sketch.outputNames[neuron.unit]);
    }
    for (int column = 1; column <= last; ++column) {
        painter.setPen(column == selectedLayer + 1 ? colours.accent : colours.muted);
        drawElided(painter, layout.rect({CanvasPart::Kind::Activation, column - 1}), Qt::AlignHCenter,
                   sketch.activations[column]);
    }
    if (const QRectF more = layout.rect({CanvasPart::Kind::MoreInputs}); !more.isEmpty()) {
        painter.setPen(colours.accent);
        drawElided(painter, more, Qt::AlignRight,
                   QObject::tr("%1–%2 of %3 ▾")
                       .arg(layout.neurons(0).front().unit + 1)
                       .arg(layout.neurons(0).back().unit + 1)
                       .arg(sketch.nodeCount(0)));
    }
}

void NetworkPainter::paintControl(QPainter& painter, const CanvasPart& part, const QString& text) const
{
    using Kind = CanvasPart::Kind;
    const QRectF rect = layout.rect(part);
    if (rect.isEmpty())
        return;
    const Theme colours = theme();
    const bool isHovered = part == hovered;
    const bool isRound = part.kind == Kind::Insert || part.kind == Kind::Remove;
    const QColor highlight = part.kind == Kind::Remove ? colours.bad : colours.accent;
    if (isRound) {
        drawPanel(painter, rect, isHovered ? highlight : mix(colours.card, colours.track, 0.6),
                  isHovered ? highlight : colours.border, rect.width() / 2);
    }
    painter.save();
    if (part.kind == Kind::Width)
        painter.setFont(scaledFont(painter.font(), 1, QFont::DemiBold));
    if (isHovered)
        painter.setPen(isRound ? colours.onAccent : highlight);
    else
        painter.setPen(part.kind == Kind::Width ? colours.text : colours.muted);
    painter.drawText(rect.translated(0, isRound ? -1 : 0), Qt::AlignCenter | Qt::TextDontClip, text);
    painter.restore();
}

} // namespace lehr
