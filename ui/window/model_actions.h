#pragma once

#include <QObject>

class QAction;

namespace lehr {

class Document;
class ProjectFiles;

/// The commands that put the current run's model to use. They are enabled while there is one.
class ModelActions : public QObject {
    Q_OBJECT
public:
    ModelActions(Document& document, ProjectFiles& files, QWidget* window);

    [[nodiscard]] QAction* exportAction() const { return m_export; }
    [[nodiscard]] QAction* applyAction() const { return m_apply; }

private:
    void showExport();
    void chooseTable();

    Document& m_document;
    ProjectFiles& m_files;
    QWidget* m_window;
    QAction* m_export;
    QAction* m_apply;
};

} // namespace lehr
