#include "ui/canvas/neuron_faces.h"

#include "ui/charts/plot_axes.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

using NeuronState = NeuronActivity::State;

/// Positive values in the accent colour and negative ones warm, like the weights.
void paintResponseMap(QPainter& painter, const QRectF& box, const std::vector<float>& response, const Theme& colours)
{
    double typical = 1e-6; // Not the largest, which one corner of an unbounded activation would set.
    for (const float value : response)
        typical += std::isfinite(value) ? std::abs(value) / static_cast<double>(response.size()) : 0;
    QImage image(responseSide, responseSide, QImage::Format_RGB32);
    for (int cell = 0; const float value : response) {
        const double strength = std::isfinite(value) ? 0.9 * std::tanh(1.3 * std::abs(value) / typical) : 0;
        image.setPixel(cell % responseSide, cell / responseSide,
                       mix(colours.card, value > 0 ? colours.accent : colours.warm, strength).rgb());
        ++cell;
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(box, image);
}

void paintResponseCurve(QPainter& painter, const QRectF& box, const std::vector<float>& response, const Theme& colours)
{
    Range heights;
    std::vector<QPointF> points;
    for (const float value : response) {
        heights.include(value);
        points.emplace_back(static_cast<double>(points.size()), value);
    }
    painter.fillRect(box, colours.card);
    painter.setPen(QPen(colours.accent, 1.4));
    PlotAxes(box.adjusted(2, 1, -2, -1), Range{0, responseSide - 1}, heights.padded(0.15)).drawCurve(painter, points);
}

} // namespace

bool NeuronFaces::suits(const Topology& topology) const
{
    return std::ranges::equal(m_survey, topology.layers, [](const auto& neurons, const Layer& layer) {
        return std::ssize(neurons) == layer.width;
    });
}

QString NeuronFaces::summary() const
{
    const auto counted = [this](NeuronState state, const QString& text) {
        std::ptrdiff_t count = 0;
        for (const auto& neurons : m_survey)
            count += std::ranges::count(neurons, state, &NeuronActivity::state);
        return count > 0 ? text.arg(count) : QString();
    };
    return joinDetails(
        {counted(NeuronState::Dead, tr("%1 unused")), counted(NeuronState::Saturated, tr("%1 saturated"))});
}

QString NeuronFaces::describe(int layer, int unit) const
{
    const NeuronActivity& neuron = m_survey[layer][unit];
    QString text =
        tr("values %1 to %2, mean %3")
            .arg(formatNumber(neuron.lowest, 3), formatNumber(neuron.highest, 3), formatNumber(neuron.mean, 3));
    if (neuron.state == NeuronState::Dead)
        text += '\n' + tr("Unused, or “dead”: it gives the same value for every row.");
    if (neuron.state == NeuronState::Saturated)
        text += '\n' + tr("Saturated: for nearly every row it sits where its activation is flat.");
    return text;
}

void NeuronFaces::paint(QPainter& painter, int layer, int unit, const QPointF& centre, double radius) const
{
    const NeuronActivity& neuron = m_survey[layer][unit];
    const Theme colours = theme();
    const QRectF box(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius);
    const bool isDead = neuron.state == NeuronState::Dead;
    const QPen outline = neuron.state == NeuronState::Saturated ? QPen(colours.warm, 2.4)
                         : isDead                               ? QPen(colours.muted, 1)
                                                                : painter.pen();
    painter.save();
    if (!isDead && !neuron.response.empty()) {
        (std::ssize(neuron.response) == responseSide ? paintResponseCurve : paintResponseMap)(painter, box,
                                                                                              neuron.response, colours);
        painter.setBrush(Qt::NoBrush);
    }
    painter.setPen(outline);
    const double corner = neuron.response.empty() ? radius : 2;
    painter.drawRoundedRect(box, corner, corner);
    if (const double arm = 0.45 * radius; isDead) {
        painter.drawLine(centre + QPointF(-arm, -arm), centre + QPointF(arm, arm));
        painter.drawLine(centre + QPointF(-arm, arm), centre + QPointF(arm, -arm));
    }
    painter.restore();
}

} // namespace lehr
