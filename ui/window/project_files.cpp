#include "ui/window/project_files.h"

#include "core/data/examples.h"
#include "core/io/project_file.h"
#include "ui/common/messages.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/dialogs/import_dialog.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace lehr {

ProjectFiles::ProjectFiles(Document& document, TrainingController& controller, QWidget* window)
    : m_document(document)
    , m_controller(controller)
    , m_window(window)
{
}

void ProjectFiles::open(const QString& filePath)
{
    const QFileInfo file(filePath);
    m_directory = file.absolutePath();
    if (file.suffix().compare("lehr", Qt::CaseInsensitive) != 0) {
        importTable(filePath);
        return;
    }
    // The question comes first, since the answer may be to save to this very file.
    Project project;
    const auto load = [&] { project = loadProject(toPath(filePath)); };
    if (mayDiscard() && runAndWait(m_window, tr("The project could not be opened."), load))
        m_document.replace(std::move(project), file.absoluteFilePath());
}

void ProjectFiles::chooseProject()
{
    choose(tr("Open Project"), tr("Lehr projects (*.lehr);;All files (*)"));
}

void ProjectFiles::chooseTable()
{
    choose(tr("Import Data"), tr("Tables (*.csv *.tsv *.txt *.dat *.data *.gz *.xlsx);;All files (*)"));
}

void ProjectFiles::openExample(const Example& example)
{
    if (!mayDiscard())
        return;
    m_document.replace({.table = std::make_shared<const Table>(example.makeTable()),
                        .data = example.data,
                        .design = {example.hidden, {example.activation}}});
}

bool ProjectFiles::save()
{
    return m_document.filePath().isEmpty() ? saveAs() : saveTo(m_document.filePath());
}

bool ProjectFiles::saveAs()
{
    QFileDialog dialog(m_window, tr("Save Project"), m_directory);
    dialog.setNameFilter(tr("Lehr project (*.lehr)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("lehr");
    dialog.selectFile(QFileInfo(m_document.displayName()).completeBaseName() + ".lehr");
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().constFirst());
}

bool ProjectFiles::mayDiscard()
{
    if (!m_document.isModified() && !m_controller.live())
        return true;
    const QString question =
        m_controller.live() ? tr("A run is still going. Stop it and save “%1”?") : tr("Save the changes to “%1”?");
    QMessageBox box(QMessageBox::NoIcon, tr("Unsaved Work"), question.arg(m_document.displayName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    setPrimary(box.defaultButton());
    const int answer = box.exec();
    if (answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    m_controller.stopAndWait();
    return save();
}

void ProjectFiles::choose(const QString& title, const QString& filter)
{
    const QString filePath = QFileDialog::getOpenFileName(m_window, title, m_directory, filter);
    if (!filePath.isEmpty())
        open(filePath);
}

void ProjectFiles::importTable(const QString& filePath)
{
    auto* dialog = new ImportDialog(filePath, m_window);
    connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
        if (result == QDialog::Accepted && mayDiscard())
            m_document.replace(dialog->project());
        dialog->deleteLater();
    });
    dialog->open();
}

bool ProjectFiles::saveTo(const QString& filePath)
{
    const Project project = m_document.project();
    if (!runAndWait(m_window, tr("The project was not saved. It is still open here."),
                    [&] { saveProject(project, toPath(filePath)); })) {
        return false;
    }
    m_directory = QFileInfo(filePath).absolutePath();
    m_document.markSaved(project, filePath);
    return true;
}

} // namespace lehr
