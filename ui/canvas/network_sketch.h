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
    QStringList inputNames;
    QStringList outputNames;
    bool hasInputScales = false;

    [[nodiscard]] static NetworkSketch of(const Document& document);

    [[nodiscard]] int columnCount() const { return static_cast<int>(widths.size()); }
    [[nodiscard]] std::size_t weightCount() const;
    [[nodiscard]] QString shape(const QString& separator) const;
    /// Whether the model's weights belong on this drawing.
    [[nodiscard]] bool depicts(const Model& model) const;

    bool operator==(const NetworkSketch&) const = default;
};

} // namespace lehr
