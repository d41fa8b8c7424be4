#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"
#include "core/export/c_frame.h"
#include "core/export/c_function.h"
#include "core/export/writers.h"
#include "core/model/prediction.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr std::size_t selfTestRows = 4;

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
        float inputs[{5}], outputs[{7}];
        for (int i = 0; i < {5}; ++i)
            inputs[i] = LEHR_FLOAT({3}_test_inputs[row * {5} + i]);
        {3}(inputs, outputs);
        for (int unit = 0; unit < {6}; ++unit) {{
            const float expected = LEHR_FLOAT({3}_test_outputs[row * {6} + unit]);
            if (!(fabsf(outputs[unit] - expected) <= LEHR_FLOAT({3}_test_tolerances[unit]) + 1e-6f * fabsf(expected)))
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
    constexpr std::string_view includes = R"(#include <math.h>

#ifndef LEHR_FLOAT
#ifdef __AVR__ // Its constants stay in flash only if they are read by a special instruction.
#include <avr/pgmspace.h>
#define LEHR_IN_FLASH PROGMEM
#define LEHR_FLOAT(element) pgm_read_float(&(element))
#define LEHR_BYTE(element) pgm_read_byte(&(element))
#else
#define LEHR_IN_FLASH
#define LEHR_FLOAT(element) (element)
#define LEHR_BYTE(element) (element)
#endif
#endif
)";
    TapePrinter printer(Language::C, plan.options.name + '_');
    CFunctionWriter writer(plan, Language::C, printer);
    return cHeader(plan, "It uses no heap and keeps no state.", includes,
                   writer.write() + cStepFunction(plan, "float") + cNameFunctions(plan)
                       + (plan.options.selfTest ? cSelfTest(plan, writer) : ""));
}

} // namespace lehr
