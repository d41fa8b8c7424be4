#include "ui/charts/plot_axes.h"

#include "core/data/table.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QPainter>

#include <QDateTime>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr double dotCell = 1.5; // Pixels.
constexpr std::size_t mostUncoveredDots = 5000;

double widestTick(const QFontMetricsF& metrics, const AxisScale& scale, const std::vector<double>& ticks)
{
    double width = 0;
    for (const double tick : ticks)
        width = std::max(width, metrics.horizontalAdvance(scale.textOf(tick)));
    return width;
}

} // namespace

void Range::include(double value)
{
    if (!std::isfinite(value))
        return;
    low = std::min(low, value);
    high = std::max(high, value);
}

Range Range::padded(double share) const
{
    if (!std::isfinite(span()))
        return {0, 1};
    const double margin = span() > 1e-12 * std::abs(high) ? share * span() : std::max(0.5, 0.1 * std::abs(high));
    return {low - margin, high + margin};
}

double niceStep(double span, int count)
{
    const double rough = span / std::max(count, 1);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough)
            return factor * power;
    }
    return 10 * power;
}

std::vector<double> niceTicks(const Range& range, int count)
{
    const double step = niceStep(range.span(), count);
    const double first = std::ceil(range.low / step);
    std::vector<double> ticks;
    for (int index = 0; index <= count && (first + index) * step <= range.high; ++index)
        ticks.push_back((first + index) * step);
    return ticks;
}

AxisScale AxisScale::logarithmicIfWide(const Range& range, double padding)
{
    const bool isLog = range.low > 0 && range.high > 4 * range.low;
    AxisScale scale((isLog ? Range{std::log10(range.low), std::log10(range.high)} : range).padded(padding));
    scale.m_isLog = isLog;
    return scale;
}

AxisScale AxisScale::ofNumbers(const Range& range, bool isLog, bool isTime)
{
    AxisScale scale(isLog ? Range{std::log10(range.low), std::log10(range.high)} : range);
    scale.m_isLog = isLog;
    scale.m_hasDates = isTime && !isLog && isDate(range.high);
    return scale;
}

AxisScale AxisScale::ofLevels(QStringList levels)
{
    AxisScale scale(Range{-0.5, static_cast<double>(levels.size()) - 0.5});
    scale.m_levels = std::move(levels);
    return scale;
}

AxisScale AxisScale::part(double from, double to) const
{
    AxisScale scale = *this;
    scale.m_range = m_range.part(from, to);
    return scale;
}

QString AxisScale::textOf(double tick) const
{
    if (!m_levels.isEmpty()) {
        const QString level = m_levels.value(qRound(tick));
        return level.size() > 13 ? level.left(12) + "…" : level;
    }
    if (m_hasDates)
        return QDateTime::fromSecsSinceEpoch(qRound64(tick), Qt::UTC)
            .toString(m_range.span() > 4 * secondsPerDay ? "yyyy-MM-dd"
                      : m_range.span() > 600             ? "MM-dd HH:mm"
                                                         : "HH:mm:ss");
    if (tick != 0 && std::abs(tick) < 1e-3)
        return QString::number(tick, 'e', 5).replace(QRegularExpression(R"(\.?0*e-0?)"), "e-");
    return formatNumber(tick, 6);
}

double AxisScale::shareOf(double value) const
{
    const double scaled = m_isLog ? std::log10(std::max(value, 1e-300)) : value;
    return std::clamp((scaled - m_range.low) / m_range.span(), -10.0, 10.0);
}

double AxisScale::valueAt(double share) const
{
    const double scaled = m_range.low + share * m_range.span();
    return m_isLog ? std::pow(10, scaled) : scaled;
}

std::vector<double> AxisScale::ticks(int most) const
{
    if (!m_levels.isEmpty()) { // Those that would overlap are not drawn.
        std::vector<double> ticks = niceTicks(m_range, 40);
        std::erase_if(ticks, [](double tick) { return std::abs(tick - std::round(tick)) > 1e-6; });
        return ticks;
    }
    if (!m_isLog) {
        const double span = m_hasDates ? m_range.span() / most : 0;
        const double unit = span > secondsPerDay / 2 || (m_hasDates && m_range.span() > 4 * secondsPerDay)
                                ? secondsPerDay
                            : span > 1800 ? 3600
                            : span > 30   ? 60
                                          : 1;
        const Range counted{m_range.low / unit, m_range.high / unit};
        std::vector<double> ticks =
            niceTicks(counted, m_hasDates ? static_cast<int>(std::min<double>(most, counted.span())) : most);
        std::ranges::for_each(ticks, [unit](double& tick) { tick *= unit; });
        return ticks;
    }
    if (m_range.span() < 0.7)
        return niceTicks({valueAt(0), valueAt(1)}, most);
    const int stride = static_cast<int>(std::ceil(m_range.span() / most));
    const std::vector<double> factors = 3 * m_range.span() <= most || m_range.span() < 1.2 ? std::vector{1.0, 2.0, 5.0}
                                        : m_range.span() < 2                               ? std::vector{1.0, 3.0}
                                                                                           : std::vector{1.0};
    std::vector<double> ticks;
    for (int power = static_cast<int>(std::floor(m_range.low)); power <= m_range.high; ++power) {
        for (const double factor : factors) {
            const double tick = factor * std::pow(10, power);
            if (power % stride == 0 && shareOf(tick) >= 0 && shareOf(tick) <= 1)
                ticks.push_back(tick);
        }
    }
    return ticks;
}

DotCover::DotCover(const QRectF& area, std::size_t dots)
    : m_area(area.normalized().adjusted(-4, -4, 4, 4))
    , m_columns(static_cast<std::size_t>(m_area.width() / dotCell) + 1)
    , m_cells(dots > mostUncoveredDots ? m_columns * static_cast<std::size_t>(m_area.height() / dotCell + 1) : 0)
{
}

bool DotCover::admits(const QPointF& centre)
{
    if (!std::isfinite(centre.x() + centre.y()) || !m_area.contains(centre))
        return false;
    if (m_cells.empty())
        return true;
    const QPointF place = (centre - m_area.topLeft()) / dotCell;
    auto cell = m_cells[static_cast<std::size_t>(place.y()) * m_columns + static_cast<std::size_t>(place.x())];
    const bool wasFree = !cell;
    cell = true;
    return wasFree;
}

PlotAxes::PlotAxes(const QRectF& area, const AxisScale& x, const AxisScale& y)
    : m_area(area)
    , m_x(x)
    , m_y(y)
{
}

PlotAxes PlotAxes::labelled(const QRectF& bounds, const QFont& font, const AxisScale& x,
                            const std::optional<AxisScale>& y, QString xTitle, QString yTitle)
{
    PlotAxes axes(bounds, x, y.value_or(Range{0, 1}));
    axes.m_font = font;
    axes.m_xTitle = std::move(xTitle);
    axes.m_yTitle = std::move(yTitle);
    const QFontMetricsF metrics(font);
    const double line = metrics.height();
    axes.m_area.adjust(0, 0, -line, -2 * line - 4);
    if (y) {
        axes.m_yTicks = y->ticks(std::max(4, static_cast<int>(bounds.height() / 38)));
        axes.m_numberWidth = widestTick(metrics, *y, axes.m_yTicks);
        axes.m_area.adjust(axes.m_numberWidth + (axes.m_yTitle.isEmpty() ? 7 : line + 10), line / 2, 0, 0);
    }
    const double tickRoom = widestTick(metrics, x, x.ticks(6)) + 24;
    axes.m_xTicks = x.ticks(std::max(2, static_cast<int>(axes.m_area.width() / tickRoom)));
    if (axes.m_xTicks.size() < 2) // One number gives no scale.
        axes.m_xTicks = x.ticks(4);
    return axes;
}

QPointF PlotAxes::map(double x, double y) const
{
    return {m_area.left() + m_x.shareOf(x) * m_area.width(), m_area.bottom() - m_y.shareOf(y) * m_area.height()};
}

QPointF PlotAxes::unmap(const QPointF& point) const
{
    return {m_x.valueAt((point.x() - m_area.left()) / m_area.width()),
            m_y.valueAt((m_area.bottom() - point.y()) / m_area.height())};
}

void PlotAxes::dropNumbers()
{
    m_xTicks.clear();
    m_yTicks.clear();
}

void PlotAxes::draw(QPainter& painter) const
{
    const Theme colours = theme();
    const double line = QFontMetricsF(m_font).height();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(m_font);
    painter.setPen(colours.border);
    painter.drawPolyline(QPolygonF({m_area.topLeft(), m_area.bottomLeft(), m_area.bottomRight()}));
    painter.setPen(colours.muted);
    for (double taken = -HUGE_VAL; const double tick : m_xTicks) {
        const double centre = map(tick, 0).x();
        const double half = QFontMetricsF(m_font).horizontalAdvance(m_x.textOf(tick)) / 2 + 2;
        if (centre - half < taken)
            continue;
        taken = centre + half;
        painter.drawText(QRectF(centre - 60, m_area.bottom() + 3, 120, line), Qt::AlignCenter, m_x.textOf(tick));
    }
    for (const double tick : m_yTicks) {
        painter.drawText(QRectF(m_area.left() - 126, map(0, tick).y() - line / 2, 120, line), Qt::AlignRight,
                         m_y.textOf(tick));
    }
    drawElided(painter, {m_area.left() - line, m_area.bottom() + line + 4, m_area.width() + 2 * line, line},
               Qt::AlignHCenter, m_xTitle);
    painter.translate(m_area.left() - m_numberWidth - line - 10, m_area.bottom());
    painter.rotate(-90);
    drawElided(painter, {-line / 2, 0, m_area.height() + line, line}, Qt::AlignHCenter, m_yTitle);
    painter.restore();
}

void PlotAxes::drawWithGrid(QPainter& painter) const
{
    for (const double tick : m_yTicks) {
        painter.fillRect(QRectF(m_area.left(), std::round(map(1, tick).y()), m_area.width(), 1),
                         tick == 0 ? theme().border : theme().track);
    }
    for (const double tick : m_yTicks.empty() ? m_xTicks : std::vector<double>())
        painter.fillRect(QRectF(std::round(map(tick, 0).x()), m_area.top(), 1, m_area.height()), theme().track);
    draw(painter);
}

void PlotAxes::drawCurve(QPainter& painter, const std::vector<QPointF>& values) const
{
    painter.save();
    painter.setClipRect(m_area);
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF piece;
    for (const QPointF& value : values) {
        if (std::isfinite(value.x()) && std::isfinite(value.y()))
            piece << map(value.x(), value.y());
        else
            painter.drawPolyline(std::exchange(piece, {}));
    }
    painter.drawPolyline(piece);
    painter.restore();
}

void PlotAxes::drawBand(QPainter& painter, const std::vector<QPointF>& lows, const std::vector<QPointF>& highs,
                        const QColor& fill) const
{
    QPolygonF outline;
    for (std::size_t index = 0; index < lows.size(); ++index) {
        if (!std::isfinite(lows[index].y() + highs[index].y()))
            continue;
        outline.prepend(map(lows[index].x(), lows[index].y()));
        outline.append(map(highs[index].x(), highs[index].y()));
    }
    painter.save();
    painter.setClipRect(m_area);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawPolygon(outline);
    painter.restore();
}

} // namespace lehr
