#include "core/export/c_function.h"
#include "core/export/writers.h"

#include <fmt/format.h>

namespace lehr {

std::string writeDeviceFunction(ExportPlan& plan, Language language)
{
    constexpr std::size_t promisedConstantBytes = 65536;
    const bool isShader = language == Language::Glsl;
    if (plan.weightBytes() > promisedConstantBytes) {
        plan.warnings.push_back(
            {"constant-memory",
             fmt::format("The weights take {} bytes of constant memory, and some devices have only {}.",
                         plan.weightBytes(), promisedConstantBytes)});
    }
    const std::string_view usage =
        isShader ? "Paste this after the #version line: 330 or later, or 300 es with highp floats and integers."
                 : "Paste this before a kernel. The arrays that you pass must be in private memory.";
    TapePrinter printer(language, plan.options.name + '_');
    return fmt::format("{}//\n// {}\n\n{}", plan.comment("// "), usage,
                       CFunctionWriter(plan, language, printer).write());
}

} // namespace lehr
