#pragma once

#include "core/io/project_saving.h"

#include <QString>

class QWidget;

namespace lehr {

/// Empty if the user cancels. Each filter, such as "Web page (*.html)", names the ending that a bare name gets.
[[nodiscard]] QString askSavePath(QWidget* parent, const QString& title, const QStringList& filters,
                                  const QString& suggestion);

/// Replaces the file in one step, or shows why it could not, leaves it as it was and returns false.
bool saveBytes(QWidget* parent, const QString& filePath, QByteArrayView bytes, const FileAccess& access = {});

/// The same for a project. It also tells of any backup that was kept.
bool saveProjectAndTell(QWidget* parent, const QString& failureHeadline, const Project& project,
                        const Destination& destination, SavedData data);

} // namespace lehr
