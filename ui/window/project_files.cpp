#include "ui/window/project_files.h"

#include "core/data/examples.h"
#include "core/io/linked_tables.h"
#include "ui/common/messages.h"
#include "ui/common/save_file.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace lehr {
namespace {

constexpr const char* recentFilesKey = "recentFiles";
constexpr int mostRecentFiles = 10;

} // namespace

OpenedProject openProject(const QString& filePath)
{
    OpenedProject opened{loadProject(toPath(filePath))};
    try {
        readLinkedTable(opened.project);
        if (opened.project.table)
            readLinkedTestTable(opened.project);
    } catch (const InputError& error) {
        opened.tableProblem = toQString(error.what());
    }
    return opened;
}

ProjectFiles::ProjectFiles(Document& document, TrainingController& controller, QWidget* window)
    : m_document(document)
    , m_controller(controller)
    , m_window(window)
    , m_directory(recentFiles().isEmpty() ? QString() : QFileInfo(recentFiles().constFirst()).absolutePath())
{
    connect(&document, &Document::replaced, this, [this] {
        remember(m_document.source().filePath.isEmpty() ? m_document.filePath() : m_document.source().filePath);
    });
}

void ProjectFiles::open(const QString& filePath)
{
    const QFileInfo file(filePath);
    m_directory = file.absolutePath();
    if (file.suffix().compare("lehr", Qt::CaseInsensitive) != 0) {
        emit tableChosen(file.absoluteFilePath());
        return;
    }
    // The question comes first, since the answer may be to save to this very file.
    OpenedProject opened;
    const auto load = [&] { opened = openProject(filePath); };
    if (!mayDiscard() || !runAndWait(m_window, tr("The project could not be opened."), load))
        return;
    m_document.replace(std::move(opened.project), file.absoluteFilePath());
    if (!opened.tableProblem.isEmpty()) {
        showProblem(m_window, opened.tableProblem,
                    m_document.project().table ? tr("To choose it again, use File ▸ Test on Another Table.")
                                               : tr("The model can still predict and be exported. To train it or see "
                                                    "its rows, use File ▸ Reload the Table."));
    }
}

void ProjectFiles::chooseProject()
{
    const QString filePath = QFileDialog::getOpenFileName(m_window, tr("Open Project"), m_directory,
                                                          tr("Lehr projects (*.lehr);;All files (*)"));
    if (!filePath.isEmpty())
        open(filePath);
}

void ProjectFiles::chooseTable()
{
    if (const QString filePath = askForTable(tr("Import Data")); !filePath.isEmpty())
        open(filePath);
}

QString ProjectFiles::askForTable(const QString& title)
{
    return QFileDialog::getOpenFileName(m_window, title, m_directory,
                                        tr("Tables (*.csv *.tsv *.txt *.dat *.data *.gz *.xlsx);;IDX images (*-ubyte "
                                           "*-ubyte.gz *.idx*);;All files (*)"));
}

QStringList ProjectFiles::recentFiles()
{
    return QSettings().value(recentFilesKey).toStringList();
}

void ProjectFiles::openExample(const Example& example)
{
    if (!mayDiscard())
        return;
    m_document.replace({.table = std::make_shared<const Table>(example.makeTable()),
                        .data = example.data,
                        .design = {example.hidden, {example.activation}}},
                       {}, {.example = example.name});
}

bool ProjectFiles::save()
{
    return m_document.filePath().isEmpty() ? saveAs() : saveTo(m_document.filePath());
}

bool ProjectFiles::saveAs()
{
    const QString filePath = askProjectPath(tr("Save Project"), {});
    return !filePath.isEmpty() && saveTo(filePath);
}

void ProjectFiles::saveCopyWithoutData()
{
    const QString filePath = askProjectPath(tr("Save a Copy without the Data"), tr("-model"));
    if (filePath.isEmpty())
        return;
    if (!m_document.filePath().isEmpty() && QFileInfo(filePath) == QFileInfo(m_document.filePath())) {
        showProblem(m_window, tr("The copy was not saved."),
                    tr("It would replace this project and its data. Name another file."));
        return;
    }
    saveProjectAndTell(m_window, tr("The copy was not saved."), m_document.project(),
                       {toPath(filePath), Destination::Relation::Unrelated}, SavedData::None);
}

bool ProjectFiles::mayDiscard()
{
    if (!m_document.isModified() && !m_controller.live())
        return true;
    const QString question = m_controller.live() ? tr("A run is still going. Stop it and save the project for “%1”?")
                             : m_document.filePath().isEmpty()
                                 ? tr("Save your work on “%1” as a Lehr project? The table's own file will not change.")
                                 : tr("Save the changes to “%1”?");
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

void ProjectFiles::remember(const QString& filePath)
{
    if (filePath.isEmpty())
        return;
    m_directory = QFileInfo(filePath).absolutePath();
    QStringList files = recentFiles();
    files.removeAll(filePath);
    files.prepend(filePath);
    QSettings().setValue(recentFilesKey, files.mid(0, mostRecentFiles));
}

QString ProjectFiles::askProjectPath(const QString& title, const QString& nameEnding)
{
    const QString name = QFileInfo(m_document.displayName()).completeBaseName() + nameEnding + ".lehr";
    return askSavePath(m_window, title, {tr("Lehr project (*.lehr)")}, QDir(m_directory).filePath(name));
}

bool ProjectFiles::saveTo(const QString& filePath)
{
    const Project project = m_document.project();
    const bool isOwn = filePath == m_document.filePath();
    const Destination destination =
        isOwn ? m_document.ownFile() : Destination(toPath(filePath), Destination::Relation::Unrelated);
    if (!saveProjectAndTell(m_window, tr("The project was not saved. It is still open here."), project, destination,
                            SavedData::All))
        return false;
    remember(filePath);
    m_document.markSaved(project, filePath);
    return true;
}

} // namespace lehr
