#pragma once

#include "core/model/model.h"

#include <QStringList>

#include <memory>

namespace lehr {

class Document;

/// What the canvas draws. Unlike a Topology, it exists while an expression is half typed.
struct NetworkSketch {
    std::vector<int> widths; // The inputs, the hidden layers, the outputs. Empty while the data is not known.
    QStringList activations; // One for each of `widths`; empty where there is none.
    /// One for each node that is drawn. Where there are many inputs, a category's levels share a node.
    QStringList inputNames;
    std::vector<int> inputStarts; // Each node's first input neuron, and then their count.
    QStringList outputNames;
    bool hasInputScales = false;

    [[nodiscard]] static NetworkSketch of(const Document& document);

    [[nodiscard]] int columnCount() const { return static_cast<int>(widths.size()); }
    [[nodiscard]] int nodeCount(int column) const
    {
        return column == 0 ? static_cast<int>(inputNames.size()) : widths[column];
    }
    [[nodiscard]] std::size_t weightCount() const;
    [[nodiscard]] QString shape(const QString& separator) const;
    /// Of the first network's edge into a layer. From a node of several neurons, the largest in size.
    [[nodiscard]] double weightOf(const Model& model, int layer, int unit, int from) const;
    /// Whether the model's weights belong on this drawing.
    [[nodiscard]] bool depicts(const Model& model) const;

    bool operator==(const NetworkSketch&) const = default;
};

} // namespace lehr
