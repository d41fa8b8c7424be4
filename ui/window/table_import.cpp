#include "ui/window/table_import.h"

#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/dialogs/formula_dialog.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/dialogs/paint_dialog.h"
#include "ui/window/project_files.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QUrl>

namespace lehr {

TableImport::TableImport(Document& document, TrainingController& controller, ProjectFiles& files, QWidget* window)
    : m_document(document)
    , m_controller(controller)
    , m_files(files)
    , m_window(window)
{
    connect(&files, &ProjectFiles::tableChosen, this, [this](const QString& filePath) { importFrom({filePath}); });
}

template <typename Dialog, typename Use>
void TableImport::openThen(Dialog* dialog, Use use)
{
    connect(dialog, &QDialog::finished, this, [dialog, use](int result) {
        if (result == QDialog::Accepted)
            use(*dialog);
        dialog->deleteLater();
    });
    dialog->open();
}

void TableImport::importFrom(const TableSource& source)
{
    openThen(new ImportDialog({tr("Import Data"), tr("Import"), source}, m_window), [this](const ImportDialog& dialog) {
        if (m_files.mayDiscard())
            m_document.replace(dialog.project(), {},
                               {.filePath = dialog.source().filePath, .reading = dialog.source().reading});
    });
}

bool TableImport::canTake(const QMimeData& data)
{
    return data.hasUrls() ? data.urls().size() == 1 && data.urls().constFirst().isLocalFile() : !data.text().isEmpty();
}

void TableImport::take(const QMimeData& data)
{
    // Later, so that the program it came from does not wait for our dialogs.
    if (data.hasUrls())
        QTimer::singleShot(0, this, [this, filePath = data.urls().constFirst().toLocalFile()] { takeFile(filePath); });
    else
        QTimer::singleShot(0, this, [this, text = data.text()] { importFrom({.pastedText = text}); });
}

void TableImport::takeFile(const QString& filePath)
{
    const bool mayStack = m_document.project().table && m_document.source().example.empty()
                          && !filePath.endsWith(".lehr", Qt::CaseInsensitive)
                          && filePath != m_document.source().filePath;
    if (mayStack)
        askHowToStack(filePath);
    else
        m_files.open(filePath);
}

void TableImport::chooseMore()
{
    if (!m_document.project().table)
        return showProblem(m_window, tr("There is no table to add to."), m_document.problem());
    if (const QString filePath = m_files.askForTable(tr("Add Rows or Columns")); !filePath.isEmpty())
        askHowToStack(filePath);
}

void TableImport::askHowToStack(const QString& filePath)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("Another Table"),
                                tr("What should Lehr do with “%1”?").arg(QFileInfo(filePath).fileName()),
                                QMessageBox::Cancel, m_window);
    box->setTextFormat(Qt::PlainText);
    box->setInformativeText(
        tr("To add its rows, it must have the same columns. To add its columns, it must have %1 rows.")
            .arg(formatCount(m_document.project().table->rowCount())));
    box->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, const auto& act) {
        connect(box->addButton(text, QMessageBox::AcceptRole), &QPushButton::clicked, this, act, Qt::QueuedConnection);
    };
    offer(tr("Add Its Rows"), [=, this] { stack(filePath, &ReadingOptions::appended); });
    offer(tr("Add Its Columns"), [=, this] { stack(filePath, &ReadingOptions::beside); });
    offer(tr("Start a New Project"), [=, this] { m_files.open(filePath); });
    box->open();
}

void TableImport::stack(const QString& filePath, std::vector<std::string> ReadingOptions::* list)
{
    TableSource source = m_document.source();
    (source.reading.*list).push_back(filePath.toStdString());
    ReadingOptions more;
    more.*list = {filePath.toStdString()};
    Table table = *m_document.project().table;
    if (!runAndWait(m_window, tr("The table was not added."), [&] { stackTables(table, more); }))
        return;
    m_controller.stopAndWait();
    m_document.reload(std::make_shared<const Table>(std::move(table)), m_document.project().data, source);
}

void TableImport::paste()
{
    if (const QMimeData* data = QGuiApplication::clipboard()->mimeData(); data && canTake(*data))
        take(*data);
    else
        showProblem(m_window, tr("The clipboard holds no table."),
                    tr("Copy some cells from a spreadsheet, or a file."));
}

void TableImport::makeFromFormula()
{
    openThen(new FormulaDialog(m_window), [this](const FormulaDialog& dialog) { adopt(dialog.project()); });
}

void TableImport::paint()
{
    openThen(new PaintDialog(m_window), [this](const PaintDialog& dialog) { adopt(dialog.project()); });
}

void TableImport::reload()
{
    reloadWith({});
}

void TableImport::reloadWith(const std::optional<ReadingOptions>& reading)
{
    TableSource source = m_document.source();
    const Project& project = m_document.project();
    const std::optional<TableLink> link = project.table ? project.table->link : project.tableLink;
    if (source.filePath.isEmpty() && link && QFileInfo(link->path).isFile())
        source = {.filePath = QFileInfo(link->path).filePath(), .reading = link->reading};
    if (source.filePath.isEmpty())
        source = {m_files.askForTable(tr("Reload the Table From"))};
    if (source.filePath.isEmpty())
        return;
    source.reading = reading.value_or(source.reading);
    // A guessed target is written down, or a new last column would take its place.
    DataOptions data = m_document.project().data;
    data.excludedRows.clear(); // The document looks for those rows in the new table.
    if (const auto& dataset = m_document.dataset(); dataset && data.targets.empty()) {
        for (const Feature& target : dataset->encoding.targets)
            data.targets.push_back(target.name);
    }
    openThen(new ImportDialog({tr("Reload the Table"), tr("Reload"), source, data}, m_window),
             [this](const ImportDialog& dialog) {
                 m_controller.stopAndWait();
                 const Warnings lost =
                     m_document.reload(dialog.project().table, dialog.project().data, dialog.source());
                 if (!lost.empty())
                     showProblem(m_window, tr("Some rows are no longer excluded."), toQString(lost.front().text));
             });
}

void TableImport::chooseTestTable()
{
    if (!m_document.dataset()) {
        showProblem(m_window, tr("There is no training data to test against."), m_document.problem());
        return;
    }
    const QString filePath = m_files.askForTable(tr("Test on Another Table"));
    if (filePath.isEmpty())
        return;
    auto* dialog = new ImportDialog({tr("Test on Another Table"),
                                     tr("Test on It"),
                                     {filePath},
                                     m_document.project().data,
                                     m_document.dataset()->encoding},
                                    m_window);
    openThen(dialog, [this](const ImportDialog& done) {
        m_document.edit(tr("Choose Test Table"), [&](Project& project) { project.testTable = done.project().table; });
    });
}

void TableImport::dropTestTable()
{
    m_document.edit(tr("Drop Test Table"), [](Project& project) { project.testTable = nullptr; });
}

void TableImport::adopt(Project project)
{
    if (!m_files.mayDiscard())
        return;
    m_document.replace(std::move(project));
    m_document.markUnsaved();
}

} // namespace lehr
