#pragma once

#include "core/io/table_reader.h"
#include "core/model/project.h"

#include <lehr/error.h>

// The tables that a project file points to, in place of holding their rows. All throw InputError.
namespace lehr {

/// The file is missing, or has changed.
struct LostTable : InputError {
    using InputError::InputError;
};

/// Reads the project's table if it has only its link.
void readLinkedTable(Project& project);

/// The same for its test table. The project must have its table, and the roles that the test table is to serve.
void readLinkedTestTable(Project& project);

/// What a test table has to supply under the project's present settings.
[[nodiscard]] Encoding encodingForTestTable(const Project& project);

} // namespace lehr
