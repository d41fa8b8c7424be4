#include "ui/dialogs/paint_area.h"

#include "ui/common/style.h"
#include "ui/common/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QRandomGenerator>

#include <algorithm>

namespace lehr {
namespace {

constexpr Range paintedRange{-1, 1};
constexpr double dabSpacing = 7; // In pixels, as is the scatter.
constexpr double dabScatter = 9;
constexpr double keyStep = 0.1;

} // namespace

PaintArea::PaintArea(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Painting area"));
    setToolTip(tr("Click or drag to paint points."));
    setAccessibleDescription(tr("The arrows move a cursor, and the space bar paints a point."));
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setCursor(Qt::CrossCursor);
    setMinimumSize(300, 300);
}

void PaintArea::undoStroke()
{
    if (m_strokeStarts.empty())
        return;
    m_points.resize(m_strokeStarts.back());
    m_strokeStarts.pop_back();
    update();
    emit pointsChanged();
}

void PaintArea::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme colours = theme();
    const PlotAxes plane = axes();
    painter.setRenderHint(QPainter::Antialiasing);
    drawPanel(painter, rect(), mix(colours.card, colours.track, 0.3), hasFocus() ? colours.accent : colours.border, 5);
    painter.setPen(colours.muted);
    if (m_points.empty()) {
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("Click or drag to paint points.\nThe right button paints the other class."));
    }
    painter.setPen(Qt::NoPen);
    for (const PaintedPoint& point : m_points) {
        painter.setBrush(colours.series(point.level));
        painter.drawEllipse(plane.map(point.x, point.y), 3.2, 3.2);
    }
    if (m_keyCursor && hasFocus()) {
        painter.setPen(colours.text);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(plane.map(m_keyCursor->x(), m_keyCursor->y()), 7, 7);
    }
}

void PaintArea::mousePressEvent(QMouseEvent* event)
{
    m_strokeStarts.push_back(m_points.size());
    m_lastDab = event->position();
    addPoint(axes().unmap(m_lastDab), event->button() == Qt::RightButton ? 1 - m_level : m_level);
}

void PaintArea::mouseMoveEvent(QMouseEvent* event)
{
    const auto scatter = [] { return dabScatter * (2 * QRandomGenerator::global()->generateDouble() - 1); };
    for (QLineF rest(m_lastDab, event->position()); rest.length() >= dabSpacing; rest.setP1(m_lastDab)) {
        m_lastDab = rest.pointAt(dabSpacing / rest.length());
        if (rect().contains(m_lastDab.toPoint())) {
            addPoint(axes().unmap(m_lastDab + QPointF(scatter(), scatter())),
                     event->buttons().testFlag(Qt::RightButton) ? 1 - m_level : m_level);
        }
    }
}

void PaintArea::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const QPointF step((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Up) - (key == Qt::Key_Down));
    if (step.isNull() && key != Qt::Key_Space) {
        QWidget::keyPressEvent(event);
        return;
    }
    const QPointF place = m_keyCursor.value_or(QPointF()) + keyStep * step;
    m_keyCursor = QPointF(std::clamp(place.x(), paintedRange.low, paintedRange.high),
                          std::clamp(place.y(), paintedRange.low, paintedRange.high));
    if (key == Qt::Key_Space) {
        m_strokeStarts.push_back(m_points.size());
        addPoint(*m_keyCursor, m_level);
    }
    update();
}

PlotAxes PaintArea::axes() const
{
    return {rect().adjusted(8, 8, -8, -8), paintedRange, paintedRange};
}

void PaintArea::addPoint(const QPointF& place, int level)
{
    m_points.push_back({qRound(1000 * place.x()) / 1000.0, qRound(1000 * place.y()) / 1000.0, level});
    update();
    emit pointsChanged();
}

} // namespace lehr
