#pragma once

#include "core/export/integer/value_survey.h"

namespace lehr {

/// `tolerance` is how many steps, of 32767, a table or curve may be off. A large one also allows round scales for the
/// inputs and outputs, such as 0.001. Throws InputError for a part of the model that has no integer form.
[[nodiscard]] IntegerProgram compileToIntegers(const ExportPlan& plan, const ValueSurvey& survey, double tolerance);

} // namespace lehr
