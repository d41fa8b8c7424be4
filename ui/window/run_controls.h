#pragma once

#include "ui/compare/study_session.h"
#include "ui/document/training_controller.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace lehr {

class Label;

/// A button that triggers an action, and follows its state, text and tooltip.
[[nodiscard]] QPushButton* buttonFor(QAction* action);

/// Train or Compare, Pause, Stop and Reheat, and how far the work has come. Its actions() make the Train menu.
class RunControls : public QWidget {
    Q_OBJECT
public:
    RunControls(Document& document, TrainingController& controller, StudySession& comparison,
                QWidget* parent = nullptr);

    /// While the Comparison page shows, the main button starts a comparison.
    void setComparing(bool isComparing);
    [[nodiscard]] QWidget* mainButton() const;

private:
    void startOrPause();
    void showState();
    void showProgress();

    Document& m_document;
    TrainingController& m_controller;
    StudySession& m_comparison;
    bool m_isComparing = false;
    QAction* m_train;
    QAction* m_trainOn;
    QAction* m_distil;
    QAction* m_stop;
    QAction* m_reheat;
    QProgressBar* m_bar;
    Label* m_elapsed;
};

} // namespace lehr
