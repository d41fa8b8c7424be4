#include "ui/canvas/network_canvas.h"

#include "ui/common/text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QToolTip>

namespace lehr {
namespace {

constexpr double dragPixelsPerNeuron = 8;

} // namespace

bool NetworkCanvas::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange) {
        arrange();
    } else if (event->type() == QEvent::Leave) {
        pointAt({-1, -1});
    } else if (event->type() == QEvent::FocusOut) {
        m_document.endGesture();
    } else if (event->type() == QEvent::FocusIn) {
        if (static_cast<QFocusEvent*>(event)->reason() == Qt::TabFocusReason && m_selectedLayer < 0)
            selectLayer(0);
    } else if (event->type() == QEvent::ToolTip) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                           m_spot.column < 0 ? toolTipOf(m_hovered) : readout(), this);
        return true;
    }
    return QWidget::event(event);
}

bool NetworkCanvas::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusOut)
        closeWidthEditor(true);
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Escape)
        return QWidget::eventFilter(watched, event);
    closeWidthEditor(key != Qt::Key_Escape);
    return true;
}

void NetworkCanvas::mousePressEvent(QMouseEvent* event)
{
    using Kind = CanvasPart::Kind;
    const CanvasPart part = m_layout.partAt(event->position(), m_selectedLayer);
    const bool isLeft = event->button() == Qt::LeftButton;
    if (part.kind == Kind::Insert) {
        if (isLeft)
            insertLayer(part.layer);
        return;
    }
    if (part.kind == Kind::MoreInputs) {
        scrollInputs(m_firstInput + inputsInSight() < m_sketch.nodeCount(0) ? inputsInSight() : -m_firstInput);
        return;
    }
    selectLayer(part.layer);
    if (!isLeft || !isHiddenSelected())
        return;
    if (part.kind == Kind::Activation)
        emit activationChosen(part.layer);
    else if (part.kind == Kind::Remove)
        m_edits.remove(part.layer);
    else if (part.kind == Kind::Narrow || part.kind == Kind::Widen)
        stepWidth(part.kind == Kind::Widen ? 1 : -1);
    else
        m_drag = Drag{event->position(), m_edits.width(part.layer)};
}

void NetworkCanvas::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag && isHiddenSelected())
        continueDrag(event->position());
    else
        pointAt(event->position());
}

void NetworkCanvas::pointAt(const QPointF& position)
{
    setHovered(m_layout.partAt(position, m_selectedLayer));
    CanvasSpot spot = depictedModel() ? m_layout.spotAt(position) : CanvasSpot();
    if (spot.column == 0)
        spot = {};
    if (std::exchange(m_spot, spot) == spot)
        return;
    QToolTip::showText(mapToGlobal(position).toPoint(), readout(), this);
    update();
}

QString NetworkCanvas::readout() const
{
    const Model* model = depictedModel();
    if (!model || m_spot.column < 0)
        return {};
    const auto nameOf = [this](int column, int unit) {
        if (column == 0 || column + 1 == m_sketch.columnCount())
            return (column == 0 ? m_sketch.inputNames : m_sketch.outputNames)[unit];
        return tr("layer %1, neuron %2").arg(column).arg(unit + 1);
    };
    const int layer = m_spot.column - 1;
    const Topology& topology = model->lead().topology;
    const std::vector<float>& weights = model->lead().members.front().values;
    const QString name = nameOf(m_spot.column, m_spot.unit);
    if (m_spot.from >= 0 && layer == 0 && (!topology.stage.isEmpty() || m_sketch.nodeCount(0) < topology.inputCount)) {
        return plainToolTip(tr("Overall weight %1, with any curves; for a category, its strongest\nfrom %2\nto %3")
                                .arg(formatNumber(m_sketch.weightOf(*model, 0, m_spot.unit, m_spot.from)),
                                     nameOf(0, m_spot.from), name));
    }
    if (m_spot.from >= 0) {
        const float weight = weights[topology.weights(layer).at(m_spot.unit, m_spot.from)];
        QString from = nameOf(layer, m_spot.from);
        if (layer == 0 && topology.hasInputScales)
            from = tr("%1, whose scale is %2").arg(from, formatNumber(weights[topology.inputScales().at(m_spot.from)]));
        return plainToolTip(tr("Weight %1\nfrom %2\nto %3").arg(formatNumber(weight), from, name));
    }
    const QString bias = tr("bias %1").arg(formatNumber(weights[topology.biases(layer).at(m_spot.unit)]));
    return plainToolTip(joinDetails({name, bias})
                        + (faces() ? '\n' + faces()->describe(layer, m_spot.unit) : QString()));
}

void NetworkCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    const bool wasClick = m_drag && m_drag->kind == Drag::Kind::Undecided;
    m_drag.reset();
    m_document.endGesture();
    setHovered(m_layout.partAt(event->position(), m_selectedLayer));
    if (wasClick && m_hovered == CanvasPart{CanvasPart::Kind::Width, m_selectedLayer})
        openWidthEditor();
}

void NetworkCanvas::continueDrag(const QPointF& position)
{
    const QPointF shift = position - m_drag->origin;
    if (m_drag->kind == Drag::Kind::Undecided) {
        if (shift.manhattanLength() < QApplication::startDragDistance())
            return;
        m_drag->kind = qAbs(shift.x()) > qAbs(shift.y()) ? Drag::Kind::Reorder : Drag::Kind::Resize;
        setCursor(m_drag->kind == Drag::Kind::Reorder ? Qt::ClosedHandCursor : Qt::SizeVerCursor);
    }
    if (m_drag->kind == Drag::Kind::Reorder) {
        moveSelected(m_layout.nearestHiddenLayer(position.x()), Document::Step::Gesture);
        return;
    }
    // Pulling away from the middle stretches the layer, whichever end was taken.
    const double outwards = m_drag->origin.y() <= m_layout.middle() ? -shift.y() : shift.y();
    m_edits.setWidth(m_selectedLayer, m_drag->startWidth + qRound(outwards / dragPixelsPerNeuron),
                     Document::Step::Gesture);
}

void NetworkCanvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        selectLayer(std::max(m_selectedLayer + (key == Qt::Key_Left ? -1 : 1), 0));
    else if (key == Qt::Key_Escape)
        selectLayer(LayerEdits::allHiddenLayers);
    else if (key >= Qt::Key_1 && key <= Qt::Key_9 && isHiddenSelected())
        openWidthEditor(QString::number(key - Qt::Key_0));
    else
        QWidget::keyPressEvent(event);
}

void NetworkCanvas::wheelEvent(QWheelEvent* event)
{
    scrollInputs(-event->angleDelta().y() / 40);
}

void NetworkCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu::exec(actions(), event->globalPos(), nullptr, this);
}

void NetworkCanvas::setHovered(const CanvasPart& part)
{
    using Kind = CanvasPart::Kind;
    if (part.kind == Kind::Layer && part.layer < m_layout.hiddenCount())
        setCursor(Qt::OpenHandCursor);
    else if (part.kind == Kind::Width)
        setCursor(Qt::IBeamCursor);
    else
        setCursor(part.kind == Kind::Nothing ? Qt::ArrowCursor : Qt::PointingHandCursor);
    if (std::exchange(m_hovered, part) != part)
        update();
}

QString NetworkCanvas::toolTipOf(const CanvasPart& part) const
{
    switch (part.kind) {
    case CanvasPart::Kind::Layer:
        if (part.layer == m_layout.hiddenCount())
            return tr("The output layer has a neuron for each target, or for each class.");
        return tr("Drag up or down to resize this layer, or sideways to move it.");
    case CanvasPart::Kind::Width:
        return tr("Click to type the number of neurons.");
    case CanvasPart::Kind::Narrow:
        return tr("One neuron fewer (Down)");
    case CanvasPart::Kind::Widen:
        return tr("One neuron more (Up)");
    case CanvasPart::Kind::Remove:
        return tr("Delete this layer (Delete)");
    case CanvasPart::Kind::Insert:
        return tr("Insert a layer here (Insert)");
    case CanvasPart::Kind::Activation:
        return tr("Click to give this layer an activation of its own (A)");
    case CanvasPart::Kind::MoreInputs:
        return tr(
            "Click or scroll to see further inputs (Page Down). A number in brackets counts a category's values.");
    case CanvasPart::Kind::Nothing:
        break;
    }
    return toolTip();
}

} // namespace lehr
