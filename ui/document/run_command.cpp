#include "ui/document/run_command.h"

#include "core/model/names.h"
#include "core/settings/repeat_command.h"
#include "ui/common/text.h"

#include <QDir>

namespace lehr {

RunCommand::RunCommand(const Document& document, const Run& run, Paths paths)
{
    std::vector<std::string> words{"lehr-cli", "train"};
    const auto append = [&](const std::vector<std::string>& more) {
        words.insert(words.end(), more.begin(), more.end());
    };
    const auto pathWord = [&](const QString& path) {
        return (paths == Paths::Whole ? QDir::toNativeSeparators(path) : QFileInfo(path).fileName()).toStdString();
    };
    const TableSource& source = document.source();
    const bool hasTestTable = document.project().testTable != nullptr;
    if (!document.project().table) {
        append({"TABLE"});
        notes << tr("Put the table's file in place of TABLE.");
    } else if (!hasTestTable && !source.example.empty()) {
        append({"--example", source.example});
    } else if (!hasTestTable && !source.filePath.isEmpty()) {
        append({pathWord(source.filePath)});
        append(repeatReading(source.reading));
    } else {
        append({document.filePath().isEmpty() ? "PROJECT.lehr" : pathWord(document.filePath()), "--data-only"});
        if (document.filePath().isEmpty())
            notes << tr("The data is only in this project: save it, and put its file in place of PROJECT.lehr.");
        else if (document.isModified())
            notes << tr("The command takes the data from the project as it was last saved.");
    }
    append(repeatOptions(run, hasTestTable));
    append({"-o", "repeat.lehr"});
    line = toQString(shellLine(words));

    const QStringList caveats = toQStrings(repeatCaveats(run));
    notes << (caveats.isEmpty() ? tr("On the same device, this gives the very same model.")
                                : tr("The repeat will not be exact. %1").arg(caveats.join(' ')));
}

} // namespace lehr
