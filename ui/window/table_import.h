#pragma once

#include "ui/document/document.h"

class QMimeData;

namespace lehr {

class ProjectFiles;
class TrainingController;

/// The ways that a table comes into the document: from a file, the clipboard, a formula or a brush; again, when its
/// file has changed; or as the rows to test on.
class TableImport : public QObject {
    Q_OBJECT
public:
    TableImport(Document& document, TrainingController& controller, ProjectFiles& files, QWidget* window);

    void importFrom(const TableSource& source);
    /// Whether it is one file, or text.
    [[nodiscard]] static bool canTake(const QMimeData& data);
    void take(const QMimeData& data);
    void paste();
    void makeFromFormula();
    void paint();
    /// Asks for the file if it is not known.
    void reload();
    /// The same, starting from these options. Without any, from those that it was read with.
    void reloadWith(const std::optional<ReadingOptions>& reading);
    void chooseTestTable();
    /// A table whose rows or columns are to be added.
    void chooseMore();
    void dropTestTable();

private:
    template <typename Dialog, typename Use>
    void openThen(Dialog* dialog, Use use);
    void takeFile(const QString& filePath);
    void askHowToStack(const QString& filePath);
    void stack(const QString& filePath, std::vector<std::string> ReadingOptions::* list);
    void adopt(Project project);

    Document& m_document;
    TrainingController& m_controller;
    ProjectFiles& m_files;
    QWidget* m_window;
};

} // namespace lehr
