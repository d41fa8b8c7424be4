#pragma once

#include "core/export/export_plan.h"
#include "core/expr/printer.h"

#include <string>

// One for each format. A writer may add to the plan's warnings.
namespace lehr {

[[nodiscard]] std::string writeCHeader(const ExportPlan& plan);
[[nodiscard]] std::string writeDeviceFunction(ExportPlan& plan, Language language);
[[nodiscard]] std::string writePythonModule(const ExportPlan& plan);
[[nodiscard]] std::string writeOnnxModel(const ExportPlan& plan);
[[nodiscard]] std::string writeFormula(ExportPlan& plan);
[[nodiscard]] std::string writeSpreadsheet(const ExportPlan& plan);
[[nodiscard]] std::string writeJsonModel(const ExportPlan& plan);

[[nodiscard]] std::string writeWebPage(const ExportPlan& plan);
[[nodiscard]] std::string writeWorkbook(const ExportPlan& plan);
[[nodiscard]] std::string writeMatlabFunction(const ExportPlan& plan);

/// A group of networks as the JSON export describes it.
[[nodiscard]] std::string groupAsJsonText(const NetworkGroup& group);

} // namespace lehr
