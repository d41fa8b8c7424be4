#pragma once

#include "ui/compare/study_session.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace lehr {

class Label;

/// Finds the smallest network that meets a tolerance, and lets any size that was tried be picked.
class ShrinkDialog : public QDialog {
    Q_OBJECT
public:
    ShrinkDialog(Document& document, QWidget* parent);

    static void showFor(Document& document, QWidget* window);
    [[nodiscard]] StudySession& session() { return *m_session; }

private:
    [[nodiscard]] QLayout* createControls();
    [[nodiscard]] QLayout* createChipControls();
    /// Throws InputError.
    [[nodiscard]] StudySettings chosenSettings() const;
    void startOrStop();
    void showState();

    Document& m_document;
    StudySession* m_session;
    QLineEdit* m_tolerance;
    QComboBox* m_metric;
    QLineEdit* m_rounds;
    QComboBox* m_chip;
    QLineEdit* m_flash;
    QLineEdit* m_cycles;
    QPushButton* m_search;
    Label* m_verdict;
};

} // namespace lehr
