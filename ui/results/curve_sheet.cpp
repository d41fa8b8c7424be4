#include "ui/results/curve_sheet.h"

#include "ui/charts/plot_axes.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QPainter>

#include <algorithm>

namespace lehr {

CurveSheet::CurveSheet(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Plots of the learned curves"));
    setToolTip(plainToolTip(
        tr("How the model reshapes each input before it uses it. The input matters where its curve is steep, and "
           "little where it is flat. Whether it raises or lowers the prediction is shown under What if.")));
}

void CurveSheet::setCurves(std::vector<LearnedCurve> curves, std::vector<Feature> inputs)
{
    m_curves = std::move(curves);
    m_inputs = std::move(inputs);
    updateGeometry();
    update();
}

int CurveSheet::columnsIn(int width) const
{
    return std::max(width / (8 * fontMetrics().height()), 1);
}

int CurveSheet::tileHeight() const
{
    return 11 * fontMetrics().height() / 2;
}

int CurveSheet::heightForWidth(int width) const
{
    return (static_cast<int>(m_curves.size()) + columnsIn(width) - 1) / columnsIn(width) * tileHeight();
}

void CurveSheet::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Theme colours = theme();
    const int columns = columnsIn(width());
    const double line = fontMetrics().height();
    for (int index = 0; const LearnedCurve& curve : m_curves) {
        const int row = index / columns;
        const QRectF tile(1.0 * width() / columns * (index++ % columns), row * tileHeight(),
                          1.0 * width() / columns - 10, tileHeight() - 6);
        const QRectF area = tile.adjusted(0, line, 0, -line);
        const Feature& input = m_inputs[curve.input];
        std::vector<QPointF> points;
        points.reserve(curve.values.size());
        for (std::size_t knot = 0; knot < curve.values.size(); ++knot)
            points.emplace_back(input.toAxis(curve.values[knot]), curve.heights[knot]);

        painter.fillRect(area, mix(colours.card, colours.track, 0.25));
        painter.setPen(QPen(colours.accent, 1.8));
        PlotAxes(area, Range{points.front().x(), points.back().x()}.padded(0.02), Range{0, 1}.padded(0.1))
            .drawCurve(painter, points);
        painter.setFont(scaledFont(font(), 0.92));
        painter.setPen(colours.text);
        drawElided(painter, {tile.left(), tile.top(), tile.width(), line}, Qt::AlignLeft,
                   input.isLog ? tr("%1, log scale").arg(toQString(input.name)) : toQString(input.name));
        painter.setFont(scaledFont(font(), 0.8));
        painter.setPen(colours.muted);
        const auto endText = [&](double value) {
            return input.isTime ? formatValue(input, value)
                                : formatNumber(std::abs(value) < 1e-6 * input.scale && !input.isLog ? 0 : value, 3);
        };
        const QRectF half(tile.left(), area.bottom(), tile.width() / 2, line);
        drawElided(painter, half, Qt::AlignLeft, endText(curve.values.front()));
        drawElided(painter, half.translated(half.width(), 0), Qt::AlignRight, endText(curve.values.back()));
    }
}

} // namespace lehr
