#pragma once

#include "ui/canvas/network_layout.h"
#include "ui/canvas/neuron_faces.h"
#include "ui/document/layer_edits.h"

#include <QWidget>

class QLineEdit;

namespace lehr {

/// The network, drawn with its weights and edited by mouse and keyboard.
class NetworkCanvas : public QWidget {
    Q_OBJECT
public:
    explicit NetworkCanvas(Document& document, QWidget* parent = nullptr);

    /// Its weights show for as long as it has the shape that is drawn.
    void setModel(std::shared_ptr<const Model> model);
    /// Of the model, or of one shortly before it. Null while there is none.
    void setFaces(std::shared_ptr<const NeuronFaces> faces);
    [[nodiscard]] bool hasWeights() const { return depictedModel() != nullptr; }
    /// Null unless the neurons that are drawn have been surveyed.
    [[nodiscard]] const NeuronFaces* faces() const;
    /// Numbered as in LayerEdits; allHiddenLayers when none is.
    [[nodiscard]] int selectedLayer() const { return m_selectedLayer; }
    void selectLayer(int layer);
    [[nodiscard]] const NetworkSketch& sketch() const { return m_sketch; }
    [[nodiscard]] const NetworkLayout& networkLayout() const { return m_layout; }

signals:
    /// The user wants to give this layer an activation of its own.
    void activationChosen(int layer);
    void sketchChanged();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        enum class Kind { Undecided, Resize, Reorder };
        QPointF origin;
        int startWidth = 0;
        Kind kind = Kind::Undecided;
    };

    void createActions();
    void refresh();
    void arrange();
    /// By so many inputs.
    void scrollInputs(int count);
    [[nodiscard]] int inputsInSight() const;
    void continueDrag(const QPointF& position);
    void setHovered(const CanvasPart& part);
    [[nodiscard]] QString toolTipOf(const CanvasPart& part) const;
    void pointAt(const QPointF& position);
    [[nodiscard]] QString readout() const;
    [[nodiscard]] const Model* depictedModel() const;
    [[nodiscard]] bool isHiddenSelected() const;

    void insertLayer(int position);
    void stepWidth(int change);
    void moveSelected(int to, Document::Step step = Document::Step::Single);
    void openWidthEditor(const QString& firstDigit = {});
    void closeWidthEditor(bool commit);

    Document& m_document;
    LayerEdits m_edits;
    NetworkSketch m_sketch;
    NetworkLayout m_layout;
    std::shared_ptr<const Model> m_model;
    std::shared_ptr<const NeuronFaces> m_faces;
    int m_selectedLayer = LayerEdits::allHiddenLayers;
    int m_firstInput = 0;
    CanvasPart m_hovered;
    CanvasSpot m_spot;
    std::optional<Drag> m_drag;
    QLineEdit* m_widthEditor;
    int m_editedLayer = -1;
    QList<QAction*> m_layerActions; // Those that need a hidden layer selected.
};

} // namespace lehr
