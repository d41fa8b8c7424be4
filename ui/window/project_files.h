#pragma once

#include "core/model/project.h"
#include "ui/document/training_controller.h"

namespace lehr {

struct Example;

struct OpenedProject {
    Project project;
    QString tableProblem; // Why a table that it points to could not be read.
};

/// With the tables that it points to, as far as they can be read. Throws InputError.
[[nodiscard]] OpenedProject openProject(const QString& filePath);

/// Opening and saving, with the dialogs they need. Nothing replaces the document until its successor has
/// been read and the user has agreed.
class ProjectFiles : public QObject {
    Q_OBJECT
public:
    ProjectFiles(Document& document, TrainingController& controller, QWidget* window);

    /// A .lehr project, or else a table.
    void open(const QString& filePath);
    void chooseProject();
    void chooseTable();
    /// Empty if the user cancels.
    [[nodiscard]] QString askForTable(const QString& title);
    /// Projects and tables, the latest first.
    [[nodiscard]] static QStringList recentFiles();
    void openExample(const Example& example);
    bool save();
    bool saveAs();
    /// The document itself stays as it is, saved or not.
    void saveCopyWithoutData();
    /// Asks about unsaved work, if there is any. False if the user wants to stay.
    [[nodiscard]] bool mayDiscard();

signals:
    /// open() was given a file that is not a project.
    void tableChosen(const QString& filePath);

private:
    void remember(const QString& filePath);
    [[nodiscard]] QString askProjectPath(const QString& title, const QString& nameEnding);
    bool saveTo(const QString& filePath);

    Document& m_document;
    TrainingController& m_controller;
    QWidget* m_window;
    QString m_directory;
};

} // namespace lehr
