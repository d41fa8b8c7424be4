#include "core/export/export.h"

#include "core/export/chip/arduino.h"
#include "core/export/chip/chip_cost.h"
#include "core/export/integer/integer_model.h"
#include "core/export/stored_layer.h"
#include "core/export/symbol_name.h"
#include "core/export/writers.h"
#include "core/model/run.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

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

void describeCost(ExportPlan& plan, Chip chip, const ChipCost& cost)
{
    plan.description.push_back(
        fmt::format("Estimated for the {}, at -Os: {} a call.", labelOf(chip), costInWords(cost)));
    std::ranges::copy(fitWarnings(chip, cost, plan.options.format), std::back_inserter(plan.warnings));
}

std::string writeFormat(ExportPlan& plan, const std::optional<IntegerModel>& integers)
{
    // clang-format off
    switch (plan.options.format) {
    case ExportFormat::C:           return writeCHeader(plan);
    case ExportFormat::CInt:        return writeIntegerHeader(plan, *integers);
    case ExportFormat::OpenCl:      return writeDeviceFunction(plan, Language::OpenCl);
    case ExportFormat::Glsl:        return writeDeviceFunction(plan, Language::Glsl);
    case ExportFormat::Python:      return writePythonModule(plan);
    case ExportFormat::Onnx:        return writeOnnxModel(plan);
    case ExportFormat::Formula:     return writeFormula(plan);
    case ExportFormat::Spreadsheet: return writeSpreadsheet(plan);
    case ExportFormat::Json:        return writeJsonModel(plan);
    case ExportFormat::Html:        return writeWebPage(plan);
    case ExportFormat::Xlsx:        return writeWorkbook(plan);
    case ExportFormat::Matlab:      return writeMatlabFunction(plan);
    }
    // clang-format on
    return {};
}

} // namespace

ExportContext contextOf(const Run& run)
{
    return {.heldOut = run.summary.scores.heldOut, .run = &run};
}

Export exportModel(const Model& model, ExportOptions options, const ExportContext& context)
{
    if (options.format == ExportFormat::Html && !options.interval && model.encoding.task == Task::Regression
        && intervalObstacle(model, usualProbability).empty())
        options.interval = usualProbability;
    checkSymbolName(options.name);
    checkWeightsAreFinite(model);
    if (options.selfTest && !isCHeader(options.format))
        throw InputError("Only the C exports have a self-test.");
    if (options.chip && !isCHeader(options.format))
        throw InputError("Only the C exports, c and c-int, have a cost on a chip.");
    if (options.interval && !canHoldInterval(options.format))
        throw InputError("Only the formats c, python, onnx, html, xlsx and matlab can include an interval.");

    const Model fixed = withConstantsFixed(model);
    ExportPlan plan(fixed, options, context);
    Export exported{.weightBytes = plan.weightBytes(), .multiplyAdds = plan.multiplyAdds()};
    std::optional<IntegerModel> integers;
    if (options.format == ExportFormat::CInt) {
        integers = makeIntegerModel(plan);
        exported.integers = describeIntegers(plan, *integers);
        exported.weightBytes = integers->program.dataBytes();
    }
    if (options.chip) {
        exported.cost = costOn(*options.chip, integers ? integerTally(integers->program) : floatTally(plan));
        describeCost(plan, *options.chip, *exported.cost);
    } else if (isCHeader(options.format)) {
        plan.description.emplace_back(
            integers ? "The code takes some hundred bytes more."
                     : "The code takes more: several thousand bytes, on a chip without floating point.");
    }
    if (isCHeader(options.format))
        exported.sketch = writeSketch(plan, exported.integers);
    exported.content = writeFormat(plan, integers);
    exported.description = plan.comment("");
    exported.warnings = std::move(plan.warnings);
    return exported;
}

Export smallestHeader(Chip chip, const Model& model, const ExportContext& context)
{
    try {
        return exportModel(model, {.format = ExportFormat::CInt, .chip = chip}, context);
    } catch (const InputError&) {
        return exportModel(model, {.chip = chip}, context);
    }
}

std::string_view fileSuffix(ExportFormat format)
{
    constexpr auto suffixes = nameList("h", "h", "cl", "glsl", "py", "onnx", "txt", "csv", "json", "html", "xlsx", "m");
    static_assert(suffixes.size() == enumNames<ExportFormat>.size());
    return suffixes.at(static_cast<std::size_t>(format));
}

} // namespace lehr
