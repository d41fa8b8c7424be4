#pragma once

#include "core/model/project.h"
#include "core/project/parts.h"

namespace lehr {

/// Whether a table is small enough for a project file to hold.
[[nodiscard]] bool fitsInProjectFile(const Table& table);

/// With its tables and links as they are. Throws InputError if a table is too large.
void writeProject(PartWriter& parts, const Project& project);

/// Of any released version. `access` says who may read the rows. Throws an InputError that holds only a cause.
[[nodiscard]] Project readProject(PartReader& parts, const FileAccess& access = {});

} // namespace lehr
