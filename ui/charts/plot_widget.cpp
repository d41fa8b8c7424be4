#include "ui/charts/plot_widget.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QAction>
#include <QGuiApplication>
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

void PlotWidget::drawAxes(QPainter& painter, const AxisScale& x, const AxisScale& y, const QString& xTitle,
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
    if (m_axes && m_selection && !m_selection->rows().empty())
        paintSelection(painter);
}

void PlotWidget::shareSelection(SelectedRows& selection)
{
    m_selection = &selection;
    m_navigator->allowEnclosing();
    connect(m_navigator, &ChartNavigator::enclosed, this, [this](const QRectF& area) {
        RowList rows;
        if (m_axes)
            visitRows([&](std::uint32_t row, const QPointF& place) {
                if (area.contains(place) && m_axes->area().adjusted(-1, -1, 1, 1).contains(place))
                    rows.push_back(row);
            });
        m_selection->choose(rows, QGuiApplication::keyboardModifiers());
    });
    connect(m_navigator, &ChartNavigator::clicked, this, [this](const QPointF& position) {
        RowList nearest;
        double least = pickDistance;
        if (m_axes)
            visitRows([&](std::uint32_t row, const QPointF& place) {
                if (const double distance = QLineF(place, position).length(); distance < least) {
                    least = distance;
                    nearest = {row};
                }
            });
        m_selection->choose(nearest, QGuiApplication::keyboardModifiers());
    });
    QAction* exclude = addAction(tr("E&xclude the Selected Rows"), &selection, &SelectedRows::exclusionRequested);
    exclude->setEnabled(false);
    connect(&selection, &SelectedRows::changed, this, [this, exclude] {
        exclude->setEnabled(!m_selection->rows().empty());
        update();
    });
}

void PlotWidget::paintSelection(QPainter& painter) const
{
    DotCover cover(m_axes->area(), m_selection->rows().size());
    const double radius = m_selection->rows().size() > 300 ? 1.8 : 3.4;
    painter.setPen(radius > 2 ? QPen(theme().card, 1) : QPen(Qt::NoPen));
    painter.setBrush(theme().text);
    visitRows([&](std::uint32_t row, const QPointF& place) {
        if (m_selection->contains(row) && cover.admits(place))
            painter.drawEllipse(place, radius, radius);
    });
}

} // namespace lehr
