#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"
#include "core/export/c_function.h"
#include "core/export/literals.h"
#include "core/export/writers.h"
#include "core/model/prediction.h"

#include <lehr/error.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr std::size_t selfTestRows = 4;

std::string cNameFunction(const std::string& function, const std::vector<std::string>& texts)
{
    std::vector<std::string> literals(texts.size());
    std::ranges::transform(texts, literals.begin(), cStringLiteral);
    return fmt::format(R"(
static inline const char* {0}(int index)
{{
    static const char* const names[{1}] = {{{2}}};
    return index >= 0 && index < {1} ? names[index] : "";
}}
)",
                       function, texts.size(), commaList(literals, 4));
}

std::string cNameFunctions(const ExportPlan& plan)
{
    const std::string& name = plan.options.name;
    std::vector<std::string> inputNames;
    std::string levels;
    for (const Feature& input : plan.model.encoding.inputs) {
        if (input.isCategory())
            levels += cNameFunction(fmt::format("{}_input{}_level", name, inputNames.size()), input.levels);
        inputNames.push_back(input.name);
    }
    return "\n// Names, in UTF-8." + cNameFunction(name + "_input_name", inputNames) + levels
           + cNameFunction(name + (plan.isClassifier() ? "_class_name" : "_output_name"),
                           plan.isClassifier() ? plan.model.encoding.predictionNames() : plan.outputNames());
}

/// A row from within the trained ranges: as the export takes it, and as the network does.
std::pair<std::vector<double>, Samples> drawSelfTestRow(const ExportPlan& plan, RandomSequence& random)
{
    std::vector<double> row;
    std::vector<double> values;
    for (const Transform& input : plan.inputs) {
        const Feature& feature = input.feature();
        row.push_back(feature.isCategory()
                          ? static_cast<double>(random.below(feature.levels.size()))
                          : static_cast<float>(std::lerp(input.low(), input.high(), random.uniform())));
        values.push_back(input.low() < input.high() ? row.back() + input.origin() : feature.minimum);
    }
    return {row, encodeValues(plan.model.encoding, values)};
}

std::string cSelfTest(const ExportPlan& plan, const CFunctionWriter& writer)
{
    std::vector<double> inputs;
    std::vector<double> outputs;
    RandomSequence random(1);
    std::size_t rows = 0;
    for (std::size_t attempt = 0; attempt < 25 * selfTestRows && rows < selfTestRows; ++attempt) {
        const auto [row, encoded] = drawSelfTestRow(plan, random);
        const std::vector<double> expected = predictSamples(plan.model, encoded).values;
        if (!std::ranges::all_of(expected, [](double value) { return std::isfinite(static_cast<float>(value)); }))
            continue;
        inputs.insert(inputs.end(), row.begin(), row.end());
        outputs.insert(outputs.end(), expected.begin(), expected.end());
        ++rows;
    }
    if (rows == 0)
        throw InputError("The network has no finite output in its trained ranges, so there can be no self-test.");

    std::vector<double> tolerances;
    for (const Feature& target : plan.model.encoding.targets) {
        const double range = target.maximum > target.minimum ? target.maximum - target.minimum : 1;
        tolerances.insert(tolerances.end(), target.isCategory() ? target.width() : 1, 1e-4 * range);
    }
    return fmt::format(R"(
{0}{1}{2}
// 1 if this compiler and this processor give the answers that Lehr gave, otherwise 0.
static inline int {3}_self_test(void)
{{
    for (int row = 0; row < {4}; ++row) {{
        float outputs[{7}];
        {3}({3}_test_inputs + row * {5}, outputs);
        for (int unit = 0; unit < {6}; ++unit) {{
            const float expected = {3}_test_outputs[row * {6} + unit];
            if (!(fabsf(outputs[unit] - expected) <= {3}_test_tolerances[unit] + 1e-6f * fabsf(expected)))
                return 0;
        }}
    }}
    return 1;
}}
)",
                       writer.floatArray("test_inputs", inputs), writer.floatArray("test_outputs", outputs),
                       writer.floatArray("test_tolerances", tolerances), plan.options.name, rows, plan.inputs.size(),
                       tolerances.size(), plan.outputs.size());
}

} // namespace

std::string writeCHeader(const ExportPlan& plan)
{
    std::string macro = plan.options.name;
    std::ranges::transform(macro, macro.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    std::string origins;
    for (std::size_t input = 0; input < plan.inputs.size(); ++input) {
        if (const double origin = plan.inputs[input].origin(); origin != 0) {
            origins +=
                fmt::format("#define {}_INPUT{}_ORIGIN ({}) // Subtract this before the value becomes a float.\n",
                            macro, input, origin);
        }
    }
    TapePrinter printer(Language::C, plan.options.name + '_');
    CFunctionWriter writer(plan, Language::C, printer);
    return fmt::format(R"({0}//
// Call {1}(inputs, outputs). This is C99 and C++; it uses no heap and keeps no state.

#ifndef LEHR_EXPORT_{1}_H
#define LEHR_EXPORT_{1}_H

#include <math.h>

#define {2}_INPUT_COUNT {3}
#define {2}_OUTPUT_COUNT {4}
{5}
{6}{7}{8}
#endif
)",
                       plan.comment("// "), plan.options.name, macro, plan.inputs.size(), plan.outputs.size(), origins,
                       writer.write(), cNameFunctions(plan), plan.options.selfTest ? cSelfTest(plan, writer) : "");
}

} // namespace lehr
