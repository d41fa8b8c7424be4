#pragma once

#include "core/export/export_plan.h"

#include <map>

namespace lehr {

/// A program that calls the header once a second, and prints the outputs. `integers` is for an integer header.
[[nodiscard]] std::string writeSketch(const ExportPlan& plan, const std::optional<IntegerReport>& integers);

/// The contents of a library's files, by their paths in its zip archive. Throws InputError if the export is no C
/// header, or if Arduino uses the name.
[[nodiscard]] std::map<std::string, std::string> arduinoLibrary(const Export& header, const std::string& name);

} // namespace lehr
