#include "ui/window/model_actions.h"

#include "ui/document/document.h"
#include "ui/export/apply_dialog.h"
#include "ui/export/export_dialog.h"
#include "ui/window/project_files.h"

#include <QAction>
#include <QDir>

namespace lehr {
namespace {

void openUntilClosed(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace

ModelActions::ModelActions(Document& document, ProjectFiles& files, QWidget* window)
    : QObject(window)
    , m_document(document)
    , m_files(files)
    , m_window(window)
    , m_export(new QAction(tr("&Export…"), this))
    , m_apply(new QAction(tr("Apply &Model to a Table…"), this))
{
    m_export->setShortcut(Qt::CTRL | Qt::Key_E);
    m_export->setToolTip(tr("Write the model as code, a web page, a workbook or a formula"));
    connect(m_export, &QAction::triggered, this, &ModelActions::showExport);
    connect(m_apply, &QAction::triggered, this, &ModelActions::chooseTable);

    const auto enable = [this] {
        for (QAction* action : {m_export, m_apply})
            action->setEnabled(m_document.currentRun() != nullptr);
    };
    connect(&document, &Document::runsChanged, this, enable);
    enable();
}

void ModelActions::showExport()
{
    const QString directory = QFileInfo(m_document.filePath()).dir().absolutePath();
    const std::shared_ptr<const Run> run = m_document.currentRun();
    openUntilClosed(
        new ExportDialog(run, m_document.project().table ? m_document.datasetFor(*run) : nullptr, directory, m_window));
}

void ModelActions::chooseTable()
{
    const QString filePath = m_files.askForTable(tr("Apply Model to a Table"));
    if (!filePath.isEmpty() && m_document.currentRun())
        openUntilClosed(new ApplyDialog(m_document, filePath, m_window));
}

} // namespace lehr
