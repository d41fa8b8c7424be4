#include "ui/charts/activation_plot.h"

#include "ui/charts/plot_axes.h"
#include "ui/common/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lehr {

ActivationPlot::ActivationPlot(QWidget* parent)
    : QWidget(parent)
{
    setMinimumHeight(56);
    setAccessibleName(tr("Plot of the activation and its slope"));
    setToolTip(tr("The function from −4 to 4. The dashed line is its slope."));
}

void ActivationPlot::setFunction(const std::optional<Expression>& function)
{
    m_isCurrent = function.has_value();
    m_function = function.value_or(m_function);
    update();
}

void ActivationPlot::paintEvent(QPaintEvent* /*event*/)
{
    constexpr double reach = 4;
    constexpr double tallest = 6; // So that a pole or an exponential does not flatten the rest.
    constexpr int steps = 240;
    std::vector<QPointF> values;
    std::vector<QPointF> slopes;
    Range heights{0, 0};
    for (int step = 0; step <= steps; ++step) {
        const double x = reach * (2.0 * step / steps - 1);
        const double value = m_function.value(x);
        values.emplace_back(x, value);
        slopes.emplace_back(x, std::isfinite(value) ? m_function.slope(x) : value);
        heights.include(std::clamp(value, -tallest, tallest));
        heights.include(std::clamp(slopes.back().y(), -tallest, tallest));
    }

    QPainter painter(this);
    const Theme colours = theme();
    const PlotAxes axes(rect(), Range{-reach, reach}, heights.padded(0.1));
    const QPointF origin = axes.map(0, 0);
    painter.setPen(colours.border);
    painter.drawLine(QLineF(0, origin.y(), width(), origin.y()));
    painter.drawLine(QLineF(origin.x(), 0, origin.x(), height()));
    painter.setOpacity(m_isCurrent ? 1 : 0.3);
    painter.setPen(QPen(colours.muted, 1.2, Qt::DashLine));
    axes.drawCurve(painter, slopes);
    painter.setPen(QPen(m_isCurrent ? colours.accent : colours.muted, 2));
    axes.drawCurve(painter, values);
}

} // namespace lehr
