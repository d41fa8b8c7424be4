#pragma once

#include "core/export/export_plan.h"
#include "core/expr/printer.h"

#include <functional>
#include <string>
#include <vector>

namespace lehr {

/// Takes a quantity's name and definition, and gives the code that stands for it from then on.
using DefineQuantity = std::function<Code(const std::string& name, Code definition)>;

/// The input neurons alone. In a spreadsheet, the inputs are cells.
[[nodiscard]] std::vector<Code> writeInputNeurons(const ExportPlan& plan, Language language,
                                                  const std::vector<Code>& inputs, const DefineQuantity& define);

/// The model neuron by neuron, in Language::Plain or Language::Spreadsheet. Gives the code of each output.
[[nodiscard]] std::vector<Code> writeEquations(const ExportPlan& plan, Language language,
                                               const std::vector<Code>& inputs, const DefineQuantity& define);

} // namespace lehr
