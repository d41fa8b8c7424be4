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

void paintMapTile(QPainter& painter, const PlotAxes& axes, const FitSample& fit, const Range& measured, int entry)
{
    const Theme colours = theme();
    const bool hasManyClasses = fit.hasClasses() && measured.high > 1.5 && !GreyEntries::areOn();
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
    painter.drawImage(axes.area(), image);
    drawDots(painter, fit, 1.2, [&](const FitSample::Point& point) {
        painter.setBrush(mix(colourOf(point.measured), colours.text, 0.2));
        return axes.map(point.inputs.x(), point.inputs.y());
    });
}

/// True classes down, predicted classes across.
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

PlotAxes tileAxes(const QRectF& bounds, const QFont& font, const FitSample& fit, const Range& measured)
{
    const std::vector<Feature>& inputs = fit.encoding.inputs;
    const QString target = toQString(fit.encoding.targets[fit.target].name);
    if (!fit.map.empty())
        return PlotAxes::labelled(bounds, font, fit.xRange, fit.yRange, toQString(inputs[0].name),
                                  toQString(inputs[1].name));
    if (!fit.curve.empty())
        return PlotAxes::labelled(bounds, font, fit.xRange, measured.padded(0.12), toQString(inputs[0].name), target);
    if (!fit.hasClasses())
        return PlotAxes::labelled(bounds, font, measured.padded(0.08), measured.padded(0.08),
                                  QObject::tr("measured %1").arg(target), QObject::tr("predicted"));
    PlotAxes axes = PlotAxes::labelled(bounds, font, Range{0, 1}, Range{0, 1}, QObject::tr("predicted class"),
                                       QObject::tr("true class"));
    axes.dropNumbers();
    return axes;
}

void paintFitTile(QPainter& painter, const QRectF& bounds, const FitSample& fit, int entry)
{
    Range measured;
    for (const FitSample::Point& point : fit.training)
        measured.include(point.measured);
    const PlotAxes axes = tileAxes(bounds, scaledFont(painter.font(), 0.85), fit, measured);
    axes.draw(painter);
    painter.setClipRect(axes.area());
    if (!fit.map.empty()) {
        paintMapTile(painter, axes, fit, measured.padded(0), entry);
    } else if (fit.hasClasses()) {
        paintConfusionTile(painter, axes.area(), fit, entry);
    } else if (!fit.curve.empty()) {
        painter.setBrush(mix(theme().card, theme().muted, 0.4));
        drawDots(painter, fit, 1.8, [&](const auto& point) { return axes.map(point.inputs.x(), point.measured); });
        painter.setPen(QPen(entryColour(entry), 1.7));
        axes.drawCurve(painter, fit.curve);
    } else {
        painter.setPen(QPen(theme().muted, 0.7, Qt::DashLine));
        painter.drawLine(axes.area().bottomLeft(), axes.area().topRight());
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
    constexpr double gap = 3;
    if (view.fits.empty() && view.study.endedTrials() == 0)
        return paintHint(painter, bounds, QObject::tr("How each entry fits the data will show here."));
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
        const QRectF area = tile.adjusted(0, line, 0, 0);
        painter.save();
        painter.setOpacity(view.isDimmed(entry) ? 0.3 : 1);
        drawMarker(painter, {tile.left() + 5, tile.top() + line / 2}, entry, 4);
        painter.setPen(theme().text);
        drawElided(painter, {tile.left() + 14, tile.top(), tile.width() - 14, line}, Qt::AlignLeft, view.nameOf(entry));

        const auto fit = view.fits.find(view.study.entries[entry].run);
        if (fit == view.fits.end())
            painter.fillRect(area, faded(theme().track, 0.45));
        if (fit != view.fits.end()) {
            paintFitTile(painter, area, fit->second, entry);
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
