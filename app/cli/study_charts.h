#pragma once

#include "app/cli/arguments.h"
#include "core/model/project.h"

namespace lehr::cli {

/// The files of --chart's values, [NAME=]FILE. Throws InputError unless each can be drawn.
[[nodiscard]] std::vector<std::filesystem::path> chartPaths(const Arguments& arguments, bool isSizeSearch);

/// Needs no display.
void saveCharts(const Arguments& arguments, bool isSizeSearch, const Project& project, const Study& study);

/// Those that set the style of the charts.
[[nodiscard]] std::vector<Option> chartOptions();

} // namespace lehr::cli
