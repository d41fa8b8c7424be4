#pragma once

#include "ui/common/card.h"

namespace lehr {

class Document;
class RunModel;
class TrainingController;

/// The list of runs. The one that is chosen is the one the window shows and the file stands for.
class RunsPanel : public Card {
    Q_OBJECT
public:
    RunsPanel(Document& document, TrainingController& controller, QWidget* parent = nullptr);

    [[nodiscard]] RunModel& model() const { return *m_model; }

signals:
    void sideBySideRequested();

private:
    void copyCommand(const Document& document, int run);

    RunModel* m_model;
};

} // namespace lehr
