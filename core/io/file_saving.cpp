#include "core/io/file_saving.h"

#include "core/io/file_bytes.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <fmt/core.h>

namespace lehr {
namespace {

[[noreturn]] void failToWrite(const std::filesystem::path& path, const std::string& cause)
{
    throw InputError(fmt::format("Cannot write {}: {}.", pathText(path), cause));
}

void openForSaving(QSaveFile& file, const std::filesystem::path& path)
{
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        failToWrite(path, info.isDir() ? "it is a folder" : "it is not an ordinary file");
    if (!info.absoluteDir().exists())
        failToWrite(path, "its folder does not exist");
    file.setFileName(info.filePath());
    if (!file.open(QIODevice::WriteOnly))
        failToWrite(path, file.errorString().toStdString());
}

} // namespace

void saveFile(const std::filesystem::path& path, std::string_view bytes)
{
    QSaveFile file;
    openForSaving(file, path);
    // Qt 6.4's commit() overlooks a failure to write what is still buffered, and puts a cut file in place.
    if (file.write(bytes.data(), static_cast<qint64>(bytes.size())) != std::ssize(bytes) || !file.flush()
        || !file.commit())
        failToWrite(path, file.errorString().toStdString());
}

void checkWritable(const std::filesystem::path& path)
{
    QSaveFile file;
    openForSaving(file, path);
}

} // namespace lehr
