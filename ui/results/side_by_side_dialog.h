#pragma once

#include "ui/common/theme.h"
#include "ui/document/document.h"

#include <QDialog>

class QComboBox;
class QListWidget;

namespace lehr {

class Label;
class TableView;
struct SideBySide;

/// The chosen runs on the same rows, with whether they can be told apart and what differs between them.
class SideBySideDialog : public QDialog {
    Q_OBJECT

public:
    /// `askForTable` gives a file's path, or nothing.
    SideBySideDialog(Document& document, std::function<QString()> askForTable, QWidget* parent = nullptr);

private:
    QWidget* createChoices();
    void chooseRows(int index);
    void compare();
    void showResult(const SideBySide& sides);
    void clearResult(const QString& message, Tone tone);

    Document& m_document;
    std::function<QString()> m_askForTable;
    QListWidget* m_runs;
    QComboBox* m_rows;
    Label* m_verdict;
    Label* m_notes;
    TableView* m_scores;
    TableView* m_pairs;
    TableView* m_differences;
    BackgroundTask m_task;
};

} // namespace lehr
