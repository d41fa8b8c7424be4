#include "ui/common/save_file.h"

#include "core/io/file_saving.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace lehr {

QString askSavePath(QWidget* parent, const QString& title, const QStringList& filters, const QString& suggestion)
{
    QFileDialog dialog(parent, title);
    const auto useEnding = [&](const QString& filter) { dialog.setDefaultSuffix(filter.section('.', -1).chopped(1)); };
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    useEnding(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useEnding);
    dialog.selectFile(suggestion);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

bool saveBytes(QWidget* parent, const QString& filePath, QByteArrayView bytes, const FileAccess& access)
{
    return runAndWait(parent, QCoreApplication::translate("lehr", "The file was not saved."),
                      [&] { saveFile(toPath(filePath), std::string_view(bytes.data(), bytes.size()), access); });
}

bool saveProjectAndTell(QWidget* parent, const QString& failureHeadline, const Project& project,
                        const Destination& destination, SavedData data)
{
    std::vector<std::string> notes;
    const bool isSaved =
        runAndWait(parent, failureHeadline, [&, copy = project] { notes = replaceProject(copy, destination, data); });
    if (!notes.empty())
        showProblem(parent, QCoreApplication::translate("lehr", "The file was saved."), toQStrings(notes).join("\n\n"));
    return isSaved;
}

} // namespace lehr
