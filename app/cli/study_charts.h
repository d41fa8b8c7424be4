#pragma once

#include "app/cli/arguments.h"
#include "core/model/project.h"

namespace lehr::cli {

/// Throws InputError unless each of --chart's values, [NAME=]FILE, can be drawn and written.
void checkCharts(const Argument& charts, bool isSizeSearch);
/// Needs no display.
void saveCharts(const Argument& charts, bool isSizeSearch, const Project& project, const Study& study);

} // namespace lehr::cli
