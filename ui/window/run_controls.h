#pragma once

#include "ui/document/training_controller.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace lehr {

class Label;

/// A button that triggers an action, and follows its state, text and tooltip.
[[nodiscard]] QPushButton* buttonFor(QAction* action);

/// Train, Pause, Stop and Reheat, and how far the run has come. Its actions() make the Train menu.
class RunControls : public QWidget {
    Q_OBJECT
public:
    RunControls(Document& document, TrainingController& controller, QWidget* parent = nullptr);

private:
    void showState();
    void showProgress();

    Document& m_document;
    TrainingController& m_controller;
    QAction* m_train;
    QAction* m_trainOn;
    QAction* m_distil;
    QAction* m_stop;
    QAction* m_reheat;
    QProgressBar* m_bar;
    Label* m_elapsed;
};

} // namespace lehr
