#pragma once

#include "ui/document/training_controller.h"

namespace lehr {

struct Example;

/// Opening, importing and saving, with the dialogs they need. Nothing replaces the document until its successor has
/// been read and the user has agreed.
class ProjectFiles : public QObject {
    Q_OBJECT
public:
    ProjectFiles(Document& document, TrainingController& controller, QWidget* window);

    /// A .lehr project, or else a table.
    void open(const QString& filePath);
    void chooseProject();
    void chooseTable();
    void openExample(const Example& example);
    bool save();
    bool saveAs();
    /// Asks about unsaved work, if there is any. False if the user wants to stay.
    [[nodiscard]] bool mayDiscard();

private:
    void choose(const QString& title, const QString& filter);
    void importTable(const QString& filePath);
    bool saveTo(const QString& filePath);

    Document& m_document;
    TrainingController& m_controller;
    QWidget* m_window;
    QString m_directory;
};

} // namespace lehr
