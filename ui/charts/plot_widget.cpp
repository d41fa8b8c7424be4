#include "ui/charts/plot_widget.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QPainter>

namespace lehr {

PlotWidget::PlotWidget(const QString& accessibleName, QWidget* parent)
    : QWidget(parent)
    , m_navigator(new ChartNavigator({this, [this] { return m_axes ? m_axes->area() : QRectF(); },
                                      [this](const QPointF& position) { return readout(position); },
                                      [this] { return values(); }}))
{
    setAccessibleName(accessibleName);
    connect(m_navigator, &ChartNavigator::viewChanged, this, qOverload<>(&QWidget::update));
}

QString PlotWidget::readout(const QPointF& position) const
{
    const QPointF value = m_axes->unmap(position);
    return tr("%1, %2").arg(formatNumber(value.x()), formatNumber(value.y()));
}

void PlotWidget::drawAxes(QPainter& painter, const Range& x, const Range& y, const QString& xTitle,
                          const QString& yTitle)
{
    const QRectF& view = m_navigator->view();
    m_axes = PlotAxes::labelled(rect(), scaledFont(font(), 0.88), x.part(view.left(), view.right()),
                                y.part(view.top(), view.bottom()), xTitle, yTitle);
    m_axes->draw(painter);
    painter.setClipRect(m_axes->area().adjusted(0, -3, 3, 0));
}

void PlotWidget::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    m_axes.reset();
    paintPlot(painter);
}

} // namespace lehr
