#include "ui/canvas/network_canvas.h"

#include "ui/canvas/network_painter.h"

#include <QAction>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpressionValidator>

#include <algorithm>

namespace lehr {

NetworkCanvas::NetworkCanvas(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_edits(document)
    , m_widthEditor(new QLineEdit(this))
{
    setAccessibleName(tr("Network layers"));
    setToolTip(tr("Left and Right select a layer, Up and Down resize it, and Insert and Delete add or remove "
                  "one.\nRight-click for all actions."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 180);

    m_widthEditor->hide();
    m_widthEditor->setAccessibleName(tr("Layer width"));
    m_widthEditor->setToolTip(tr("The number of neurons in this layer."));
    m_widthEditor->setAlignment(Qt::AlignCenter);
    m_widthEditor->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,4}"), this));
    m_widthEditor->installEventFilter(this);

    createActions();
    connect(&document, &Document::settingsChanged, this, &NetworkCanvas::refresh);
    connect(&document, &Document::replaced, this, [this] {
        scrollInputs(-m_firstInput);
        selectLayer(LayerEdits::allHiddenLayers);
    });
    refresh();
}

void NetworkCanvas::setModel(std::shared_ptr<const Model> model)
{
    if (model == m_model)
        return;
    m_model = std::move(model);
    m_document.setShownModel(m_model);
    refresh();
    update();
}

void NetworkCanvas::setFaces(std::shared_ptr<const NeuronFaces> faces)
{
    m_faces = std::move(faces);
    update();
}

const NeuronFaces* NetworkCanvas::faces() const
{
    return m_faces && depictedModel() && m_faces->suits(m_model->lead().topology) ? m_faces.get() : nullptr;
}

const Model* NetworkCanvas::depictedModel() const
{
    return m_model && m_sketch.depicts(*m_model) ? m_model.get() : nullptr;
}

void NetworkCanvas::selectLayer(int layer)
{
    layer = std::clamp(layer, LayerEdits::allHiddenLayers, std::max(m_sketch.columnCount() - 2, -1));
    const bool changed = std::exchange(m_selectedLayer, layer) != layer;
    for (QAction* action : std::as_const(m_layerActions))
        action->setEnabled(isHiddenSelected());
    const QString shape = m_sketch.shape(", ");
    setAccessibleDescription(layer < 0 ? tr("Widths %1").arg(shape)
                                       : tr("Widths %1; layer %2 is selected").arg(shape).arg(layer + 1));
    if (!changed)
        return;
    m_document.endGesture();
    update();
}

void NetworkCanvas::paintEvent(QPaintEvent* /*event*/)
{
    if (m_sketch.widths.empty())
        return;
    QPainter painter(this);
    NetworkPainter{m_sketch, m_layout, depictedModel(), faces(), m_selectedLayer, m_hovered, m_spot, hasFocus()}.paint(
        painter);
}

void NetworkCanvas::createActions()
{
    const auto add = [this](const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& act) {
        QAction* action = addAction(text, this, act);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
        return action;
    };
    add(tr("&Insert Layer"), {Qt::Key_Insert, Qt::Key_Plus},
        [this] { insertLayer(isHiddenSelected() ? m_selectedLayer + 1 : m_layout.hiddenCount()); });
    m_layerActions = {
        add(tr("&Delete Layer"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] { m_edits.remove(m_selectedLayer); }),
        add(tr("&Type a Width"), {Qt::Key_Return, Qt::Key_Enter, Qt::Key_F2}, [this] { openWidthEditor(); }),
        add(tr("&Widen"), {Qt::Key_Up}, [this] { stepWidth(1); }),
        add(tr("&Narrow"), {Qt::Key_Down}, [this] { stepWidth(-1); }),
        add(tr("Move &Left"), {Qt::CTRL | Qt::Key_Left}, [this] { moveSelected(m_selectedLayer - 1); }),
        add(tr("Move &Right"), {Qt::CTRL | Qt::Key_Right}, [this] { moveSelected(m_selectedLayer + 1); }),
    };
    add(tr("Give This Layer Its Own &Activation"), {Qt::Key_A}, [this] { emit activationChosen(m_selectedLayer); });
    add(tr("Show Further In&puts"), {Qt::Key_PageDown}, [this] { scrollInputs(inputsInSight()); });
    add(tr("Show &Earlier Inputs"), {Qt::Key_PageUp}, [this] { scrollInputs(-inputsInSight()); });
    add(tr("Let Lehr &Choose the Network"), {}, [this] { m_edits.makeAutomatic(); });
}

void NetworkCanvas::refresh()
{
    NetworkSketch sketch = NetworkSketch::of(m_document);
    if (sketch == m_sketch)
        return;
    const bool wasHidden = isHiddenSelected();
    const bool wasOutput = !wasHidden && m_selectedLayer >= 0;
    closeWidthEditor(false);
    m_sketch = std::move(sketch);
    arrange();
    m_hovered = {};
    m_spot = {};
    selectLayer(wasOutput ? m_layout.hiddenCount() : std::min(m_selectedLayer, m_layout.hiddenCount() - 1));
    update();
    emit sketchChanged();
}

void NetworkCanvas::arrange()
{
    m_layout = NetworkLayout(m_sketch, size(), font(), m_firstInput);
    m_firstInput = m_sketch.widths.empty() ? 0 : m_layout.neurons(0).front().unit;
}

void NetworkCanvas::scrollInputs(int count)
{
    m_firstInput += count;
    m_spot = {};
    arrange();
    update();
}

int NetworkCanvas::inputsInSight() const
{
    return m_sketch.widths.empty() ? 0 : static_cast<int>(m_layout.neurons(0).size());
}

bool NetworkCanvas::isHiddenSelected() const
{
    return m_selectedLayer >= 0 && m_selectedLayer < m_layout.hiddenCount();
}

void NetworkCanvas::insertLayer(int position)
{
    m_edits.insert(position);
    selectLayer(position);
}

void NetworkCanvas::stepWidth(int change)
{
    m_edits.setWidth(m_selectedLayer, m_edits.width(m_selectedLayer) + change, Document::Step::Gesture);
}

void NetworkCanvas::moveSelected(int to, Document::Step step)
{
    if (to < 0 || to >= m_layout.hiddenCount() || to == m_selectedLayer)
        return;
    m_edits.move(m_selectedLayer, to, step);
    m_selectedLayer = to; // Not through selectLayer(), which would end the drag's gesture.
    update();
}

void NetworkCanvas::openWidthEditor(const QString& firstDigit)
{
    m_editedLayer = m_selectedLayer;
    QRect box(0, 0, fontMetrics().horizontalAdvance("00000") + 16, m_widthEditor->sizeHint().height());
    box.moveCenter(m_layout.rect({CanvasPart::Kind::Width, m_editedLayer}).center().toPoint());
    m_widthEditor->setGeometry(box);
    m_widthEditor->setText(firstDigit.isEmpty() ? QString::number(m_edits.width(m_editedLayer)) : firstDigit);
    m_widthEditor->show();
    m_widthEditor->setFocus();
    if (firstDigit.isEmpty())
        m_widthEditor->selectAll();
}

void NetworkCanvas::closeWidthEditor(bool commit)
{
    const int layer = std::exchange(m_editedLayer, -1);
    if (layer < 0)
        return;
    if (m_widthEditor->hasFocus())
        setFocus();
    m_widthEditor->hide();
    if (commit && !m_widthEditor->text().isEmpty())
        m_edits.setWidth(layer, m_widthEditor->text().toInt());
}

} // namespace lehr
