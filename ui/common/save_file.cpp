#include "ui/common/save_file.h"

#include "ui/common/messages.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QSaveFile>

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

void saveBytes(QWidget* parent, const QString& filePath, const QByteArray& bytes)
{
    QSaveFile file(filePath);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        showProblem(parent, QCoreApplication::translate("lehr", "Cannot write %1.").arg(filePath), file.errorString());
}

} // namespace lehr
