#pragma once

#include "core/data/table_file.h"

#include <filesystem>
#include <string_view>

namespace lehr {

enum class FileKind { Project, Other };

/// Whether it is a .lehr file, by its first bytes. It may be damaged, or from a later release.
[[nodiscard]] bool isProjectFile(const std::filesystem::path& path);

/// Replaces the file in one step, or throws InputError and leaves it as it was. Only a project may replace a project.
void saveFile(const std::filesystem::path& path, std::string_view bytes, const FileAccess& access = {},
              FileKind kind = FileKind::Other);

/// Throws the InputError that saving there would, so that a long run can fail before it starts.
void checkWritable(const std::filesystem::path& path, FileKind kind = FileKind::Other);

/// For "a.lehr" and "backup": "a.backup.lehr", or if that exists "a.backup-2.lehr" and so on.
[[nodiscard]] std::filesystem::path freePathBeside(const std::filesystem::path& path, std::string_view word);

/// What both allow.
[[nodiscard]] FileAccess narrowerAccess(const FileAccess& first, const FileAccess& second);

/// Makes the programs that save into one folder take turns, where its file system can.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& file);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int m_descriptor = -1;
};

} // namespace lehr
