#pragma once

#include "ui/common/card.h"
#include "ui/document/layer_edits.h"

class QLineEdit;

namespace lehr {

class ActivationPlot;
class ExpressionError;
class Label;
class LinkButton;

/// The activation of one layer, or of all hidden layers: its text, its plot and what is wrong with it.
class ActivationPanel : public Card {
    Q_OBJECT
public:
    explicit ActivationPanel(Document& document, QWidget* parent = nullptr);

    /// Takes the focus, for the activation of that layer alone. Numbered as in LayerEdits.
    void editLayer(int layer);
    /// The plot follows the constants that this model has learned, while it has the activation that is typed. May be
    /// null.
    void setModel(std::shared_ptr<const Model> model);

signals:
    void layerChosen(int layer);

private:
    void refresh();
    void judge(const std::string& text);
    /// False if the model has learned nothing for this text.
    bool showLearned(const std::string& text);
    void markError(const ExpressionError* error);
    void fillScopeMenu();
    [[nodiscard]] QString scopeName(int layer) const;

    LayerEdits m_edits;
    std::shared_ptr<const Model> m_model;
    int m_layer = LayerEdits::allHiddenLayers;
    int m_hiddenCount = 0; // When it was chosen.
    LinkButton* m_scope;
    QLineEdit* m_field;
    ActivationPlot* m_plot;
    Label* m_verdict;
};

} // namespace lehr
