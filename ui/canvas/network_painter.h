#pragma once

#include "ui/canvas/network_layout.h"
#include "ui/canvas/neuron_faces.h"

class QPainter;

namespace lehr {

/// One frame of the canvas.
struct NetworkPainter {
    const NetworkSketch& sketch;
    const NetworkLayout& layout;
    const Model* model;       // Null before training: the edges are then plain.
    const NeuronFaces* faces; // Null until the model has been surveyed.
    int selectedLayer;
    CanvasPart hovered;
    CanvasSpot spot;
    bool hasFocus;

    void paint(QPainter& painter) const;

private:
    void paintHighlights(QPainter& painter) const;
    void paintEdges(QPainter& painter, int layer) const;
    void paintNeurons(QPainter& painter, int column) const;
    void paintNames(QPainter& painter) const;
    /// False if the input has none.
    bool paintCurve(QPainter& painter, const NetworkLayout::Neuron& input) const;
    void paintControl(QPainter& painter, const CanvasPart& part, const QString& text) const;
};

} // namespace lehr
