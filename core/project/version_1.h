#pragma once

#include "core/model/project.h"

namespace lehr {

/// Makes a project that was read from a file of format version 1 one of today's.
void convertVersion1(Project& project);

} // namespace lehr
