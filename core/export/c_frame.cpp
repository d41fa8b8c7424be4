#include "core/export/c_frame.h"

#include "core/data/text.h"
#include "core/export/literals.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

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

} // namespace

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

std::string cStepFunction(const ExportPlan& plan, std::string_view number)
{
    const Lookback& lookback = plan.model.encoding.lookback;
    if (!lookback)
        return {};
    return fmt::format(R"(
#define {1}_SAMPLE_COUNT {3}

// Start it with zeros, and clear it again after a gap in the samples.
typedef struct {{
    {2} history[{1}_INPUT_COUNT];
    int samples;
}} {0}_state;

// Takes the newest value of each column, in the order of the inputs. It returns 0 until it has had {4} samples, and
// from then on 1, with the prediction for {5} later in the outputs.
static inline int {0}_step({0}_state* state, const {2}* sample, {2}* outputs)
{{
    for (int column = 0; column < {3}; ++column) {{
        {2}* const past = state->history + column * {4};
        for (int lag = {4} - 1; lag > 0; --lag)
            past[lag] = past[lag - 1];
        past[0] = sample[column];
    }}
    if (state->samples < {4} - 1) {{
        ++state->samples;
        return 0;
    }}
    {0}(state->history, outputs);
    return 1;
}}
)",
                       plan.options.name, macroPrefix(plan), number, lookback.sources.size(), lookback.lags,
                       counted(lookback.horizon, "sample"));
}

std::string macroPrefix(const ExportPlan& plan)
{
    std::string macro = plan.options.name;
    std::ranges::transform(macro, macro.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    return macro;
}

std::string cHeader(const ExportPlan& plan, std::string_view promise, std::string_view includes,
                    const std::string& body)
{
    const std::string macro = macroPrefix(plan);
    std::string origins;
    for (std::size_t input = 0; input < plan.inputs.size(); ++input) {
        if (const double origin = plan.inputs[input].origin(); origin != 0) {
            origins +=
                fmt::format("#define {}_INPUT{}_ORIGIN ({}) // Subtract this before the value becomes a float.\n",
                            macro, input, origin);
        }
    }
    return fmt::format(R"({0}//
// Call {1}(inputs, outputs). This is C99 and C++. {7}

#ifndef LEHR_EXPORT_{1}_H
#define LEHR_EXPORT_{1}_H

{8}
#define {2}_INPUT_COUNT {3}
#define {2}_OUTPUT_COUNT {4}
{5}
{6}
#endif
)",
                       plan.comment("// "), plan.options.name, macro, plan.inputs.size(), plan.outputs.size(), origins,
                       body, promise, includes);
}

} // namespace lehr
