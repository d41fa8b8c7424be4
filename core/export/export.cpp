#include "core/export/export.h"

#include "core/export/stored_layer.h"
#include "core/export/symbol_name.h"
#include "core/export/writers.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

void checkWeightsAreFinite(const Model& model)
{
    for (const NetworkGroup& group : model.groups) {
        for (const Weights& member : group.members) {
            if (!std::ranges::all_of(member.values, [](float weight) { return std::isfinite(weight); }))
                throw InputError("The model has a weight that is not a finite number, so it cannot be exported.");
        }
    }
}

std::string writeFormat(ExportPlan& plan)
{
    // clang-format off
    switch (plan.options.format) {
    case ExportFormat::C:           return writeCHeader(plan);
    case ExportFormat::OpenCl:      return writeDeviceFunction(plan, Language::OpenCl);
    case ExportFormat::Glsl:        return writeDeviceFunction(plan, Language::Glsl);
    case ExportFormat::Python:      return writePythonModule(plan);
    case ExportFormat::Onnx:        return writeOnnxModel(plan);
    case ExportFormat::Formula:     return writeFormula(plan);
    case ExportFormat::Spreadsheet: return writeSpreadsheet(plan);
    case ExportFormat::Json:        return writeJsonModel(plan);
    }
    // clang-format on
    return {};
}

} // namespace

Export exportModel(const Model& model, const ExportOptions& options, const std::optional<Metrics>& heldOut)
{
    checkSymbolName(options.name);
    checkWeightsAreFinite(model);
    if (options.selfTest && options.format != ExportFormat::C)
        throw InputError("Only the C export has a self-test.");
    if (options.interval && !canHoldInterval(options.format))
        throw InputError("Only the C, Python and ONNX exports can include an interval.");

    const Model fixed = withConstantsFixed(model);
    ExportPlan plan(fixed, options, heldOut);
    std::string content = writeFormat(plan);
    return {std::move(content), plan.comment(""), plan.weightBytes(), plan.multiplyAdds(), plan.warnings};
}

std::string_view fileSuffix(ExportFormat format)
{
    constexpr auto suffixes = nameList("h", "cl", "glsl", "py", "onnx", "txt", "csv", "json");
    static_assert(suffixes.size() == enumNames<ExportFormat>.size());
    return suffixes.at(static_cast<std::size_t>(format));
}

} // namespace lehr
