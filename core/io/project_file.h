#pragma once

#include "core/project/project_parts.h"

#include <filesystem>

namespace lehr {

/// Which tables' rows a project file holds. Of a table whose rows it does not hold, it notes where the file is.
enum class SavedData {
    All,  // But for a table that is too large and has a file of its own.
    Own,  // Those that came in a project or were made here, and not those that were read from a file.
    None, // Nor where they are.
};

/// Whether a file that is saved so holds this table's rows.
[[nodiscard]] bool isStored(const Table& table, SavedData data);

/// Replaces the file in one step, whatever project it held, or throws InputError and leaves it as it was.
/// replaceProject() is the one that loses no work.
void saveProject(const Project& project, const std::filesystem::path& path, SavedData data = SavedData::All,
                 const FileAccess& access = {});

/// It reads no other file: see readLinkedTable(). Throws InputError.
[[nodiscard]] Project loadProject(const std::filesystem::path& path);

} // namespace lehr
