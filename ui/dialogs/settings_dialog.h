#pragma once

#include <QDialog>

class QGridLayout;

namespace lehr {

class Document;
class SettingsForm;

/// The rarer settings. It is not modal, and each change is an ordinary undoable edit.
class SettingsDialog : public QDialog {
    Q_OBJECT
public:
    /// Opens the window's one dialog, or brings it to the front.
    static void showFor(Document& document, QWidget* window);

private:
    SettingsDialog(Document& document, QWidget* parent);

    SettingsForm& addCard(const QString& title, int row, int column);
    static void addAnnealing(SettingsForm& form);
    static void addBackpropagation(SettingsForm& form);
    static void addNetwork(SettingsForm& form);
    static void addRun(SettingsForm& form);
    void addRows(SettingsForm& form);

    Document& m_document;
    QGridLayout* m_grid;
};

} // namespace lehr
