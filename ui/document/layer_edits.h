#pragma once

#include "ui/document/document.h"

#include <QCoreApplication>

namespace lehr {

/// The undoable edits of the network's design. Layers count from 0; the one after the last hidden is the output.
class LayerEdits {
    Q_DECLARE_TR_FUNCTIONS(lehr::LayerEdits)
public:
    static constexpr int allHiddenLayers = -1;

    explicit LayerEdits(Document& document)
        : m_document(document)
    {
    }

    [[nodiscard]] int hiddenCount() const;
    [[nodiscard]] int width(int layer) const;
    /// Whether Lehr is to choose the activation too.
    [[nodiscard]] bool isActivationOpen() const;
    /// For allHiddenLayers, nothing if they differ.
    [[nodiscard]] std::optional<std::string> activation(int layer) const;

    /// The new layer is like its neighbour.
    void insert(int position) const;
    void remove(int layer) const;
    void move(int from, int to, Document::Step step = Document::Step::Single) const;
    void setWidth(int layer, int width, Document::Step step = Document::Step::Single) const;
    void setActivation(int layer, const std::string& text, Document::Step step = Document::Step::Single) const;
    void makeAutomatic() const;

private:
    void change(const QString& name, Document::Step step,
                const std::function<void(std::vector<int>&, std::vector<std::string>&)>& edit) const;

    Document& m_document;
};

} // namespace lehr
