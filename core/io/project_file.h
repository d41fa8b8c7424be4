#pragma once

#include "core/model/project.h"

#include <filesystem>

namespace lehr {

enum class SavedData { Include, Omit };

/// Whether a table is small enough to be saved. A project with one that is not is saved without its data.
[[nodiscard]] bool fitsInProjectFile(const Table& table);

/// Replaces the file in one step, or throws InputError and leaves it as it was.
void saveProject(const Project& project, const std::filesystem::path& path, SavedData data = SavedData::Include);

/// Throws InputError.
[[nodiscard]] Project loadProject(const std::filesystem::path& path);

} // namespace lehr
