#include "ui/charts/chart_navigator.h"

#include "ui/charts/chart_export.h"
#include "ui/common/save_file.h"
#include "ui/common/text.h"

#include <QAction>
#include <QMouseEvent>
#include <QToolTip>
#include <QWidget>

#include <QRubberBand>
#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr double closestView = 1e-3;
constexpr double zoomStep = 1.3;

} // namespace

ChartNavigator::ChartNavigator(Chart chart)
    : QObject(chart.widget)
    , m_chart(std::move(chart))
{
    m_chart.widget->installEventFilter(this);
    m_chart.widget->setMouseTracking(true);
    m_chart.widget->setFocusPolicy(Qt::StrongFocus);
    m_chart.widget->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_chart.widget->setAccessibleDescription(tr("Plus and minus zoom, the arrows pan, and the menu key exports."));
    m_chart.widget->setToolTip(
        plainToolTip(tr("Scroll to zoom, drag to pan, double-click to see all, and right-click to export.")));
    createActions();
}

void ChartNavigator::showAll()
{
    setView({0, 0, 1, 1});
}

void ChartNavigator::allowEnclosing()
{
    m_band = new QRubberBand(QRubberBand::Rectangle, m_chart.widget);
    m_band->hide();
    m_chart.widget->setToolTip(
        plainToolTip(tr("Click or drag to select rows; Ctrl adds to them. Scroll to zoom; a drag then pans, unless you "
                        "hold Shift. Double-click to see all, and right-click to export.")));
}

bool ChartNavigator::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const auto* pointer = event->isSinglePointEvent() ? static_cast<QSinglePointEvent*>(event) : nullptr;
    switch (event->type()) {
    case QEvent::Wheel: {
        const QRectF area = m_chart.area();
        if (!area.contains(pointer->position()))
            return false;
        zoom(std::pow(zoomStep, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0),
             {(pointer->position().x() - area.left()) / area.width(),
              (area.bottom() - pointer->position().y()) / area.height()});
        return true;
    }
    case QEvent::MouseButtonPress:
        m_grip = pointer->button() == Qt::LeftButton ? std::optional(pointer->position()) : std::nullopt;
        m_hasPanned = false;
        return true;
    case QEvent::MouseMove:
        followPointer(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        if (m_band && !m_band->isHidden()) {
            m_band->hide();
            emit enclosed(m_band->geometry());
        } else if (m_grip && !m_hasPanned) {
            emit clicked(pointer->position());
        }
        m_grip.reset();
        return true;
    case QEvent::MouseButtonDblClick:
        showAll();
        return true;
    case QEvent::ToolTip: // Within the axes it would hide the readout.
        return m_chart.area().contains(static_cast<QHelpEvent*>(event)->pos());
    case QEvent::KeyPress: {
        const int key = static_cast<QKeyEvent*>(event)->key();
        const QPointF direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                                (key == Qt::Key_Up) - (key == Qt::Key_Down));
        pan(0.15 * direction);
        return !direction.isNull();
    }
    default:
        return false;
    }
}

void ChartNavigator::createActions()
{
    const auto add = [this](const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act) {
        QAction* action = m_chart.widget->addAction(text, this, act);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
    };
    add(tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal}, [this] { zoom(zoomStep, {0.5, 0.5}); });
    add(tr("Zoom &Out"), {Qt::Key_Minus}, [this] { zoom(1 / zoomStep, {0.5, 0.5}); });
    add(tr("Show &All"), {Qt::Key_0}, [this] { showAll(); });
    add(tr("Export as &Picture…"), {}, [this] { exportChart(m_chart.widget, tr("chart")); });
    add(tr("Export as &CSV…"), {}, [this] { exportValues(); });
}

void ChartNavigator::zoom(double factor, const QPointF& fixedShare)
{
    const double side = std::clamp(m_view.width() / factor, closestView, 1.0);
    setView({m_view.topLeft() + fixedShare * (m_view.width() - side), QSizeF(side, side)});
}

void ChartNavigator::pan(const QPointF& share)
{
    setView(m_view.translated(share * m_view.width()));
}

void ChartNavigator::setView(QRectF view)
{
    view.moveTo(std::clamp(view.left(), 0.0, 1 - view.width()), std::clamp(view.top(), 0.0, 1 - view.height()));
    if (std::exchange(m_view, view) == view)
        return;
    m_chart.widget->setCursor(isZoomed() ? Qt::OpenHandCursor : Qt::ArrowCursor);
    emit viewChanged();
}

void ChartNavigator::followPointer(const QMouseEvent& event)
{
    const QRectF area = m_chart.area();
    if (m_grip && m_band && !area.isEmpty() && (!isZoomed() || event.modifiers().testFlag(Qt::ShiftModifier))) {
        m_band->setGeometry(QRectF(*m_grip, event.position()).normalized().toRect());
        m_band->setVisible(m_band->width() + m_band->height() > 6);
    } else if (m_grip && isZoomed() && !area.isEmpty()) {
        const QPointF shift = event.position() - *std::exchange(m_grip, event.position());
        m_hasPanned = true;
        pan({-shift.x() / area.width(), shift.y() / area.height()});
    }
    const QString text = !m_grip && area.contains(event.position()) ? m_chart.readout(event.position()) : QString();
    QToolTip::showText(event.globalPosition().toPoint(), plainToolTip(text), m_chart.widget);
}

void ChartNavigator::exportValues() const
{
    QWidget* window = m_chart.widget->window();
    const QString filePath = askSavePath(window, tr("Export Values"), {tr("CSV file (*.csv)")}, tr("chart"));
    if (!filePath.isEmpty())
        saveBytes(window, filePath, m_chart.values().csv());
}

} // namespace lehr
