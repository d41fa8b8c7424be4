#include "ui/results/contour_plot.h"

#include "core/data/column_units.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"
#include "ui/results/response_plot.h"

#include <QPainter>

#include <array>
#include <ranges>

namespace lehr {

QString ContourPlot::Contour::subject() const
{
    const std::vector<Feature>& targets = explorer->model().encoding.targets;
    return targets.front().isCategory() ? tr("the probability of %1").arg(levelLabel(targets.front().levels[output]))
                                        : toQString(nameWithUnit(targets[output]));
}

ContourPlot::ContourPlot(QWidget* parent)
    : PlotWidget(tr("Contour plot"), parent)
{
    setMinimumSize(260, 220);
    connect(&navigator(), &ChartNavigator::clicked, this, [this](const QPointF& position) {
        if (axes() && axes()->area().contains(position))
            emit pointChosen(axes()->unmap(position));
    });
}

void ContourPlot::setContour(Contour contour)
{
    m_contour = std::move(contour);
    update();
}

void ContourPlot::paintPlot(QPainter& painter)
{
    if (!m_contour.explorer)
        return;
    const WhatIfExplorer& explorer = *m_contour.explorer;
    const std::vector<Feature>& inputs = explorer.model().encoding.inputs;
    drawAxes(painter, axisOf(explorer, m_contour.along), axisOf(explorer, m_contour.across),
             toQString(nameWithUnit(inputs[m_contour.along])), toQString(nameWithUnit(inputs[m_contour.across])));
    Range all;
    Range grounded;
    for (int cell = 0; cell < steps * steps; ++cell) {
        all.include(heightAt(cell));
        grounded.include(isGrounded(cell) ? heightAt(cell) : notMeasured);
    }
    paintFill(painter, (grounded.span() > 0 ? grounded : all).padded(0));

    const Theme colours = theme();
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colours.text, m_contour.rows.size() > 600 ? 0.25 : 0.45));
    for (const QPointF& row : m_contour.rows)
        painter.drawEllipse(axes()->map(row.x(), row.y()), 1.7, 1.7);
    painter.setFont(scaledFont(font(), 0.85));
    QList<QRectF> labels;
    for (const double level :
         explorer.model().lead().topology.softmax ? std::vector{0.5, 0.1, 0.9} : niceTicks(all.padded(0), 10)) {
        const QList<QLineF> lines = linesAt(level);
        painter.setPen(QPen(faded(colours.text, 0.6), 1));
        painter.drawLines(lines);
        const QString text = formatNumber(level);
        const QSizeF size = painter.boundingRect(QRectF(), 0, text).size() + QSizeF(4, 0);
        for (const QLineF& line : lines.mid(lines.size() / 2) + lines) { // The first place that is free.
            const QRectF box(line.center() - QPointF(size.width(), size.height()) / 2, size);
            if (!axes()->area().contains(box)
                || std::ranges::any_of(labels, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            painter.fillRect(labels.emplace_back(box), faded(colours.card, 0.85));
            painter.setPen(colours.text);
            painter.drawText(box, Qt::AlignCenter, text);
            break;
        }
    }
    painter.setPen(QPen(colours.text, 2));
    painter.setBrush(colours.card);
    painter.drawEllipse(axes()->map(m_contour.present.x(), m_contour.present.y()), 5, 5);
}

void ContourPlot::paintFill(QPainter& painter, const Range& heights) const
{
    const Theme colours = theme();
    const bool hasClasses = m_contour.explorer->model().encoding.task == Task::Classification;
    QImage image(steps, steps, QImage::Format_RGB32);
    for (int cell = 0; cell < steps * steps; ++cell) {
        const double share =
            std::isfinite(heightAt(cell)) ? std::clamp((heightAt(cell) - heights.low) / heights.span(), 0.0, 1.0) : 0.5;
        const QColor colour = hasClasses ? mix(colours.card, colours.series(m_contour.output), 0.55 * share)
                                         : mix(colours.card, mix(colours.accent, colours.warm, share), 0.45);
        image.setPixelColor(cell % steps, steps - 1 - cell / steps,
                            isGrounded(cell) ? colour : mix(colours.card, colours.border, 0.6));
    }
    const QRectF shown = navigator().view();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(axes()->area(), image,
                      QRectF(QPointF(shown.left(), 1 - shown.bottom()) * (steps - 1) + QPointF(0.5, 0.5),
                             shown.size() * (steps - 1)));
}

QPointF ContourPlot::placeOf(int cell) const
{
    const InputValues& row = m_contour.grid.rows[cell];
    return axes()->map(row[m_contour.along], row[m_contour.across]);
}

/// Each square of the grid is two triangles, and a level crosses two sides of a triangle or none.
QList<QLineF> ContourPlot::linesAt(double level) const
{
    QList<QLineF> lines;
    for (int cell = 0; cell < steps * (steps - 1); ++cell) {
        for (const int corner : cell % steps + 1 < steps ? QList{cell + 1, cell + steps} : QList<int>()) {
            const std::array triangle{cell, corner, cell + steps + 1, cell};
            QList<QPointF> crossings;
            for (std::size_t side = 0; side < 3; ++side) {
                const auto [from, to] = std::pair(triangle[side], triangle[side + 1]);
                const double share = (level - heightAt(from)) / (heightAt(to) - heightAt(from));
                if ((heightAt(from) < level) != (heightAt(to) < level) && std::isfinite(share))
                    crossings << placeOf(from) + share * (placeOf(to) - placeOf(from));
            }
            if (crossings.size() == 2)
                lines << QLineF(crossings[0], crossings[1]);
        }
    }
    return lines;
}

QString ContourPlot::readout(const QPointF& position) const
{
    const int cell = std::ranges::min(std::views::iota(0, steps * steps), {},
                                      [&](int each) { return QLineF(placeOf(each), position).length(); });
    const std::vector<Feature>& inputs = m_contour.explorer->model().encoding.inputs;
    const InputValues& row = m_contour.grid.rows[cell];
    return tr("At %1 and %2: %3")
        .arg(formatValue(inputs[m_contour.along], row[m_contour.along]),
             formatValue(inputs[m_contour.across], row[m_contour.across]), formatNumber(heightAt(cell)));
}

TextTable ContourPlot::values() const
{
    if (!m_contour.explorer)
        return {};
    const Encoding& encoding = m_contour.explorer->model().encoding;
    TextTable table{toQStrings({encoding.inputs[m_contour.along].name, encoding.inputs[m_contour.across].name,
                                encoding.predictionNames()[m_contour.output]})};
    for (int cell = 0; const InputValues& row : m_contour.grid.rows)
        table.rows << QStringList{exactNumber(row[m_contour.along]), exactNumber(row[m_contour.across]),
                                  exactNumber(heightAt(cell++))};
    return table;
}

} // namespace lehr
