#pragma once

#include <QDialog>

class QGridLayout;

namespace lehr {

class Document;
enum class FormCard;

/// The rarer settings. It is not modal, and each change is an ordinary undoable edit.
class SettingsDialog : public QDialog {
    Q_OBJECT
public:
    enum class Topic { Rows, Training };

    /// Opens the window's one dialog on that topic, or brings it to the front.
    static void showFor(Document& document, QWidget* window, Topic topic);

private:
    SettingsDialog(Document& document, Topic topic, QWidget* parent);

    void addCard(const QString& title, FormCard fields, int row, int column, int rowSpan = 1);

    Document& m_document;
    QGridLayout* m_grid;
};

} // namespace lehr
