#pragma once

#include "core/export/export_plan.h"

// What the float header and the integer header have in common.
namespace lehr {

/// The opening comment, which ends with `promise`, then `includes` and `body` within an include guard.
[[nodiscard]] std::string cHeader(const ExportPlan& plan, std::string_view promise, std::string_view includes,
                                  const std::string& body);

/// Functions that give the names of the inputs, the levels and the outputs.
[[nodiscard]] std::string cNameFunctions(const ExportPlan& plan);

/// What the header's macros start with.
[[nodiscard]] std::string macroPrefix(const ExportPlan& plan);

/// For a model with lags: a struct that keeps the history, and a function that takes one sample at a time. Otherwise
/// empty.
[[nodiscard]] std::string cStepFunction(const ExportPlan& plan, std::string_view number);

} // namespace lehr
