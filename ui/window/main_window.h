#pragma once

#include "ui/compare/study_session.h"
#include "ui/window/autosave.h"
#include "ui/window/project_files.h"
#include "ui/window/table_import.h"

#include <QMainWindow>

class QHBoxLayout;
class QStackedWidget;

namespace lehr {

class RunControls;
class SegmentedSwitch;

/// Holds the document and the controller, and puts the menus and the bar around the pages that show them.
/// It opens on an example.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    [[nodiscard]] Document& document() { return m_document; }
    [[nodiscard]] TrainingController& controller() { return m_controller; }
    [[nodiscard]] ProjectFiles& files() { return m_files; }
    [[nodiscard]] Autosave& autosave() { return m_autosave; }

    /// Points at the data, the network and Train in turn.
    void showHints();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createFileMenuAndBar();
    void addDataActions(QMenu* file);
    void createMenus();
    void createViewMenu();
    void createHelpMenu();
    void addPage(const QString& title, QWidget* page);
    void showSideBySide();
    void showTitle();
    void showAbout();

    Document m_document;
    TrainingController m_controller{m_document};
    ProjectFiles m_files{m_document, m_controller, this};
    TableImport m_tables{m_document, m_controller, m_files, this};
    Autosave m_autosave{m_document, m_controller};
    StudySession m_comparison{m_document, StudySession::Kind::Comparison};
    RunControls* m_runControls;
    SegmentedSwitch* m_pageSwitch;
    QStackedWidget* m_pages;
    QHBoxLayout* m_bar;
    QMenu* m_viewMenu = nullptr;
};

} // namespace lehr
