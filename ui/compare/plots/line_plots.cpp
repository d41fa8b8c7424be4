#include "core/study/study_text.h"
#include "ui/charts/plot_axes.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"
#include "ui/compare/plots/study_plots.h"

#include <QObject>
#include <QPainter>

#include <cmath>

namespace lehr {
namespace {

constexpr double functionReach = 4;

/// Qt's time to fill a stroke grows with the square of how often it crosses one line of pixels, so a line that swings
/// up and down is drawn a swing at a time.
void drawInSwings(QPainter& painter, const QPolygonF& line, double height)
{
    QPen pen = painter.pen();
    qsizetype first = 0;
    double length = 0;
    double travelled = 0;
    for (qsizetype last = 1; last < line.size(); ++last) {
        length += QLineF(line[last - 1], line[last]).length();
        travelled += std::abs(line[last].y() - line[last - 1].y());
        if (travelled < 2 * height && last + 1 < line.size())
            continue;
        painter.drawPolyline(&line[first], static_cast<int>(last - first + 1));
        if (pen.style() != Qt::SolidLine) {
            pen.setDashOffset(length / pen.widthF());
            painter.setPen(pen);
        }
        first = last;
        travelled = 0;
    }
}

/// Broken wherever a value is not finite.
void drawEntryLine(QPainter& painter, const PlotAxes& axes, const std::vector<QPointF>& values, const StudyView& view,
                   int entry, EntrySpots& spots, double width = 1.6)
{
    painter.save();
    painter.setClipRect(axes.area().adjusted(0, -1, 0, 1));
    painter.setPen(entryPen(entry, view.highlighted == entry ? 1.6 * width : width, view.isDimmed(entry)));
    QPolygonF piece;
    const auto endPiece = [&] {
        drawInSwings(painter, piece, axes.area().height());
        spots.push_back({entry, std::exchange(piece, {})});
    };
    for (const QPointF& value : values) {
        if (std::isfinite(value.x() + value.y()))
            piece << axes.map(value.x(), value.y());
        else if (!piece.isEmpty())
            endPiece();
    }
    endPiece();
    painter.restore();
}

/// Bands would hide one another, so each entry's range is shown at a few places of its own.
void drawRangeBars(QPainter& painter, const PlotAxes& axes, const std::vector<EnergyBand>& band, const StudyView& view,
                   int entry)
{
    const int bars = std::clamp(static_cast<int>(axes.area().width() / (9 * view.count())), 1, 5);
    painter.setPen(QPen(entryColour(entry, view.isDimmed(entry)), 1));
    for (int bar = 0; bar < bars && !band.empty(); ++bar) {
        const double share = (bar + (entry + 1.0) / view.count()) / (bars + 0.1);
        const auto& [position, energy] = band[static_cast<std::size_t>(share * static_cast<double>(band.size()))];
        if (!std::isfinite(energy.median))
            continue;
        painter.drawLine(axes.map(position, energy.low), axes.map(position, energy.high));
        for (const double end : {energy.low, energy.high})
            painter.drawLine(axes.map(position, end) - QPointF(2, 0), axes.map(position, end) + QPointF(2, 0));
    }
}

/// The first hidden layer's; the identity if it has none, or a damaged file's does not parse.
Expression activationOf(const StudyEntry& entry)
{
    try {
        return Expression::parse(entry.design.activations.empty() ? defaultActivation : entry.design.activations[0]);
    } catch (const InputError&) {
        return {};
    }
}

void paintFunctionPanel(QPainter& painter, const QRectF& bounds, const StudyView& view, bool isSlope, EntrySpots& spots)
{
    std::vector<std::vector<QPointF>> curves;
    Range range{0, 0};
    for (const StudyEntry& entry : view.study.entries) {
        const Expression function = activationOf(entry);
        std::vector<QPointF>& curve = curves.emplace_back();
        for (int step = -100; step <= 100; ++step) {
            const double x = functionReach * step / 100;
            curve.emplace_back(x, isSlope ? function.slope(x) : function.value(x));
            // What grows without bound leaves the plot, and does not flatten the others.
            range.include(std::clamp(curve.back().y(), -functionReach, functionReach));
        }
    }
    const auto axes = PlotAxes::labelled(bounds, painter.font(), Range{-functionReach, functionReach}, range.padded(),
                                         "x", isSlope ? QObject::tr("slope f′(x)") : QObject::tr("f(x)"));
    axes.drawWithGrid(painter);
    painter.fillRect(QRectF(std::round(axes.area().center().x()), axes.area().top(), 1, axes.area().height()),
                     theme().border);
    for (const int entry : view.paintingOrder())
        drawEntryLine(painter, axes, curves[entry], view, entry, spots);
}

} // namespace

EntrySpots paintFunctions(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    EntrySpots spots;
    const double half = bounds.width() / 2;
    paintFunctionPanel(painter, bounds.adjusted(0, 0, -half, 0), view, false, spots);
    paintFunctionPanel(painter, bounds.adjusted(half, 0, 0, 0), view, true, spots);
    return spots;
}

EntrySpots paintEnergy(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    std::vector<std::vector<EnergyBand>> bands;
    Range range;
    std::vector<double> starts;
    const auto include = [&](double energy) { range.include(energy > 0 ? energy : notMeasured); };
    for (const StudyEntry& entry : view.study.entries) {
        Range own;
        for (const EnergyBand& point : bands.emplace_back(energyBand(entry))) {
            include(point.energy.low);
            own.include(point.energy.median);
        }
        for (const CurvePoint& point : entry.liveCurve) {
            include(point.energy);
            own.include(point.energy);
        }
        include(own.low);
        starts.push_back(own.high);
    }
    if (range.span() < 0)
        return paintHint(painter, bounds, QObject::tr("How fast each entry learns will show here."));
    include(spreadOf(starts).median);
    range.high = std::max(std::min(range.high, 10 * spreadOf(starts).median), range.low); // A wild start is cut off.

    const auto axes = PlotAxes::labelled(bounds, painter.font(), Range{0, budgetAmount(view.study)}.padded(0),
                                         AxisScale::logarithmicIfWide(range, 0.03), toQString(budgetUnit(view.study)),
                                         QObject::tr("training loss"));
    axes.drawWithGrid(painter);

    EntrySpots spots;
    for (const int entry : view.paintingOrder()) {
        QPolygonF outline;
        std::vector<QPointF> median;
        for (const auto& [position, energy] : bands[entry]) {
            if (!std::isfinite(energy.median))
                continue;
            outline.prepend(axes.map(position, energy.low));
            outline.append(axes.map(position, energy.high));
            median.emplace_back(position, energy.median);
        }
        painter.save();
        painter.setClipRect(axes.area());
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(entryColour(entry), view.highlighted == entry ? 0.25 : 0));
        painter.drawPolygon(outline);
        drawRangeBars(painter, axes, bands[entry], view, entry);
        painter.restore();
        drawEntryLine(painter, axes, median, view, entry, spots);

        std::vector<QPointF> live;
        for (const CurvePoint& point : view.study.entries[entry].liveCurve)
            live.emplace_back(point.position, point.energy);
        drawEntryLine(painter, axes, live, view, entry, spots, 0.8);
    }
    return spots;
}

} // namespace lehr
