#pragma once

#include "ui/common/card.h"
#include "ui/document/training_controller.h"

class QSpinBox;

namespace lehr {

class Label;
class LinkButton;
class NetworkCanvas;
class NeuronFaces;

/// The canvas, kept in step with the shown run, under the network's size.
class NetworkPanel : public Card {
    Q_OBJECT
public:
    NetworkPanel(Document& document, TrainingController& controller, QWidget* parent = nullptr);

    [[nodiscard]] NetworkCanvas* canvas() const { return m_canvas; }

private:
    void createFooter();
    void survey();
    void showFaces(std::shared_ptr<const NeuronFaces> faces);
    void showSize();

    Document& m_document;
    TrainingController& m_controller;
    NetworkCanvas* m_canvas;
    Label* m_idle;
    Label* m_size;
    LinkButton* m_makeAutomatic;
    LinkButton* m_distil;
    Label* m_explanation;
    QSpinBox* m_member;
    std::shared_ptr<const Model> m_surveyed;
    QTimer m_throttle;
    BackgroundTask m_surveying;
};

} // namespace lehr
