#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"
#include "ui/compare/plots/study_plots.h"

#include <QPainter>

#include <cmath>

namespace lehr {
namespace {

void drawDots(QPainter& painter, const FitSample& fit, double radius,
              const std::function<QPointF(const FitSample::Point&)>& prepare)
{
    painter.setPen(Qt::NoPen);
    for (const FitSample::Point& point : fit.training) {
        if (const QPointF centre = prepare(point); std::isfinite(centre.x() + centre.y()))
            painter.drawEllipse(centre, radius, radius);
    }
}

void paintMapTile(QPainter& painter, const QRectF& area, const FitSample& fit, const Range& measured, int entry)
{
    const Theme colours = theme();
    const bool hasManyClasses = fit.hasClasses() && measured.high > 1.5;
    const auto colourOf = [&](double value) {
        if (!std::isfinite(value))
            return colours.card;
        if (hasManyClasses)
            return colours.series(static_cast<int>(value));
        return mix(mix(colours.card, colours.muted, 0.45), entryColour(entry),
                   std::clamp((value - measured.low) / measured.span(), 0.0, 1.0));
    };
    QImage image(fit.mapSide, fit.mapSide, QImage::Format_RGB32);
    for (int cell = 0; cell < std::ssize(fit.map); ++cell)
        image.setPixelColor(cell % image.width(), cell / image.width(),
                            mix(colours.card, colourOf(fit.map[cell]), 0.5));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, image);
    const PlotAxes axes(area, fit.xRange, fit.yRange);
    drawDots(painter, fit, 1.2, [&](const FitSample::Point& point) {
        painter.setBrush(mix(colourOf(point.measured), colours.text, 0.2));
        return axes.map(point.inputs.x(), point.inputs.y());
    });
}

/// Measured classes down, predicted classes across.
void paintConfusionTile(QPainter& painter, const QRectF& area, const FitSample& fit, int entry)
{
    std::map<std::pair<double, double>, double> counts;
    std::map<double, double> totals;
    for (const FitSample::Point& point : fit.training) {
        if (std::isfinite(point.measured + point.predicted)) {
            ++counts[{point.measured, point.predicted}];
            ++totals[point.measured];
        }
    }
    const QSizeF cell = area.size() / fit.encoding.predictionWidth();
    for (const auto& [place, count] : counts) {
        painter.fillRect(
            QRectF(area.topLeft() + QPointF(place.second * cell.width(), place.first * cell.height()), cell),
            faded(entryColour(entry), 0.2 + 0.7 * count / totals[place.first]));
    }
}

void paintFitTile(QPainter& painter, const QRectF& area, const FitSample& fit, int entry)
{
    Range measured;
    for (const FitSample::Point& point : fit.training)
        measured.include(point.measured);
    if (!fit.map.empty()) {
        paintMapTile(painter, area, fit, measured.padded(0), entry);
    } else if (fit.hasClasses()) {
        paintConfusionTile(painter, area, fit, entry);
    } else if (!fit.curve.empty()) {
        const PlotAxes axes(area, fit.xRange, measured.padded(0.12));
        painter.setBrush(mix(theme().card, theme().muted, 0.4));
        drawDots(painter, fit, 1.8, [&](const auto& point) { return axes.map(point.inputs.x(), point.measured); });
        painter.setPen(QPen(entryColour(entry), 1.7));
        axes.drawCurve(painter, fit.curve);
    } else {
        const PlotAxes axes(area, measured.padded(0.08), measured.padded(0.08));
        painter.setPen(QPen(theme().muted, 0.7, Qt::DashLine));
        painter.drawLine(area.bottomLeft(), area.topRight());
        painter.setBrush(faded(entryColour(entry), 0.6));
        drawDots(painter, fit, 1.5, [&](const auto& point) { return axes.map(point.measured, point.predicted); });
    }
}

/// The number that makes the tiles largest.
int tileColumns(const QSizeF& size, int count)
{
    const auto side = [&](int columns) {
        const int rows = (count + columns - 1) / columns;
        return std::min(size.width() / columns / 1.2, size.height() / rows - 16);
    };
    int best = 1;
    for (int columns = 2; columns <= count; ++columns)
        best = side(columns) > side(best) ? columns : best;
    return best;
}

} // namespace

EntrySpots paintFits(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    constexpr double gap = 8;
    if (view.count() == 0)
        return {};
    const double line = QFontMetricsF(painter.font()).height() + 3;
    const int columns = tileColumns(bounds.size(), view.count());
    const int rows = (view.count() + columns - 1) / columns;
    const double height = (bounds.height() + gap) / rows;
    const double width = std::min((bounds.width() + gap) / columns, 1.5 * height);
    EntrySpots spots;
    for (int entry = 0; entry < view.count(); ++entry) {
        const int row = entry / columns;
        const QRectF tile(bounds.left() + entry % columns * width, bounds.top() + row * height, width - gap,
                          height - gap);
        const QRectF area = tile.adjusted(0, 0, 0, -line);
        painter.save();
        painter.setOpacity(view.isDimmed(entry) ? 0.3 : 1);
        drawMarker(painter, {tile.left() + 5, area.bottom() + line / 2 + 1}, entry, 4);
        painter.setPen(theme().text);
        drawElided(painter, {tile.left() + 14, area.bottom() + 1, tile.width() - 14, line}, Qt::AlignLeft,
                   view.nameOf(entry));
        painter.setPen(view.highlighted == entry ? entryColour(entry) : QColor(Qt::transparent));
        painter.setBrush(faded(theme().track, 0.45));
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
        painter.setClipRect(area);
        if (const auto fit = view.fits.find(view.study.entries[entry].run); fit != view.fits.end()) {
            paintFitTile(painter, area.adjusted(2, 2, -2, -2), fit->second, entry);
        } else if (const EntryStanding& standing = view.standingOf(entry); standing.failed > standing.succeeded) {
            painter.setPen(theme().bad);
            painter.drawText(area.adjusted(4, 0, -4, 0), Qt::AlignCenter | Qt::TextWordWrap,
                             toQString(standing.failure));
        }
        painter.restore();
        spots.push_back({entry, {}, tile});
    }
    return spots;
}

} // namespace lehr
