#include "core/data/text.h"
#include "core/export/c_frame.h"
#include "core/export/integer/integer_model.h"
#include "core/export/integer/value_survey.h"
#include "core/export/literals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace lehr {

namespace {

constexpr std::size_t integerTestRows = 4;

std::string_view areaName(Area area)
{
    return nameList("inputs", "outputs", "encoded", "first", "second", "mean").at(static_cast<std::size_t>(area));
}

std::string placeText(Place place)
{
    return place.index == 0 ? std::string(areaName(place.area))
                            : fmt::format("{} + {}", areaName(place.area), place.index);
}

std::string wordArray(const std::string& name, const Words& words)
{
    std::vector<std::string> items(words.size());
    std::ranges::transform(words, items.begin(), [](int word) { return std::to_string(word); });
    return fmt::format("static const int16_t {}[{}] LEHR_IN_FLASH = {{{}}};\n", name, words.size(), commaList(items));
}

std::string integerRoutines(const IntegerProgram& program, const std::string& name)
{
    std::set<Routine> used;
    for (const IntegerStep& step : program.steps)
        used.insert(step.routine);
    std::string text;
    for (const Routine routine : used) {
        std::string source(routineSource(routine));
        text += source.replace(source.find("lehr_"), 4, name) + '\n';
    }
    return text;
}

std::string integerFunction(const IntegerProgram& program, const std::string& name)
{
    const std::vector<const Words*> data = program.distinctData();
    std::string arrays;
    for (std::size_t index = 0; index < data.size(); ++index)
        arrays += wordArray(fmt::format("{}_data{}", name, index + 1), *data[index]);
    std::string body;
    for (const Area area : {Area::Encoded, Area::First, Area::Second, Area::Mean}) {
        if (const int size = program.sizeOf(area); size > 0)
            body += fmt::format("    int16_t {}[{}];\n", areaName(area), size);
    }
    for (const IntegerStep& step : program.steps) {
        const auto own = std::ranges::find_if(data, [&](const Words* each) { return *each == step.data; });
        body += fmt::format("    {0}_{1}({0}_data{2}, {3}, {4});\n", name, routineName(step.routine),
                            own - data.begin() + 1, placeText(step.in), placeText(step.out));
    }
    return fmt::format("{}\nstatic inline void {}(const int16_t* inputs, int16_t* outputs)\n{{\n{}}}\n", arrays, name,
                       body);
}

std::string integerRangeFunction(const ExportPlan& plan, const IntegerProgram& program)
{
    std::vector<std::string> tests;
    for (std::size_t index = 0; index < program.inputs.size(); ++index) {
        const FixedPoint& input = program.inputs[index];
        if (const int low = input.nearest(plan.inputs[index].low()); low > -32768)
            tests.push_back(fmt::format("inputs[{}] >= {}", index, low));
        if (const int high = input.nearest(plan.inputs[index].high()); high < largestWord)
            tests.push_back(fmt::format("inputs[{}] <= {}", index, high));
    }
    return fmt::format(R"(
// Whether every input lies within its trained range.
static inline int {}_in_range(const int16_t* inputs)
{{
    return {};
}}
)",
                       plan.options.name,
                       tests.empty() ? "inputs != 0" : fmt::to_string(fmt::join(tests, "\n        && ")));
}

std::string integerSelfTest(const ExportPlan& plan, const IntegerModel& model)
{
    const std::string& name = plan.options.name;
    const Words inputs = model.encode(likelyRows(plan.model.encoding, integerTestRows));
    return fmt::format(R"(
{1}{2}
// 1 if this compiler and this processor give exactly the answers that Lehr gave, otherwise 0.
static inline int {0}_self_test(void)
{{
    for (int row = 0; row < {3}; ++row) {{
        int16_t inputs[{4}], outputs[{5}];
        for (int i = 0; i < {4}; ++i)
            inputs[i] = LEHR_WORD({0}_test_inputs + row * {4} + i);
        {0}(inputs, outputs);
        for (int i = 0; i < {5}; ++i) {{
            if (outputs[i] != LEHR_WORD({0}_test_outputs + row * {5} + i))
                return 0;
        }}
    }}
    return 1;
}}
)",
                       name, wordArray(name + "_test_inputs", inputs),
                       wordArray(name + "_test_outputs", model.program.run(inputs)), integerTestRows,
                       model.program.inputs.size(), model.program.outputs.size());
}

std::vector<std::string> integerErrorLines(const ExportPlan& plan, const IntegerModel& model)
{
    std::vector<std::string> lines{
        fmt::format("On {} the integers differ from the float model by at most {:.2g}, or {:.2g}% of the range.",
                    model.wasCheckedOnTable ? counted(model.checkedRows, "row") + " of the table"
                                            : counted(model.checkedRows, "made-up row"),
                    std::ranges::max(model.maxErrors), 100 * model.maxErrorShare)};
    if (model.heldOut && plan.isClassifier())
        lines.push_back(fmt::format("On the held-out rows they are {:.4g}% correct.", 100 * model.heldOut->accuracy));
    else if (model.heldOut)
        lines.push_back(fmt::format("Their own RMSE on the held-out rows is {:.4g}.", model.heldOut->overall.rmse));
    return lines;
}

} // namespace

IntegerReport describeIntegers(ExportPlan& plan, const IntegerModel& model)
{
    const std::vector<std::string> errors = integerErrorLines(plan, model);
    std::vector<std::string>& lines = plan.description;
    lines.insert(lines.end(), errors.begin(), errors.end());
    lines.insert(lines.end(),
                 {"", "Each value is a 16-bit integer n. Beyond its limits, a number counts as that limit."});

    const auto describe = [&](std::string_view array, const std::vector<FixedPoint>& numbers,
                              std::vector<double>& scales, std::vector<double>& offsets) {
        for (const FixedPoint& number : numbers) {
            const std::string product = number.scale == 1 ? "n" : fmt::format("{:.15g} * n", number.scale);
            lines.push_back(fmt::format("  {}[{}] stands for {}{}, with n from {} to {}", array, scales.size(),
                                        number.offset == 0 ? "" : fmt::format("{:.15g} + ", number.offset), product,
                                        number.low, number.high));
            scales.push_back(number.scale);
            offsets.push_back(number.offset);
        }
    };
    IntegerReport report{.maxError = std::ranges::max(model.maxErrors),
                         .maxErrorShare = model.maxErrorShare,
                         .sentences = fmt::to_string(fmt::join(errors, " "))};
    describe("inputs", model.program.inputs, report.inputScales, report.inputOffsets);
    describe("outputs", model.program.outputs, report.outputScales, report.outputOffsets);
    lines.insert(lines.end(),
                 {"", fmt::format("{} of weights and tables; {} a row.", counted(model.program.dataBytes(), "byte"),
                                  counted(plan.multiplyAdds(), "multiply-add"))});
    return report;
}

std::string writeIntegerHeader(const ExportPlan& plan, const IntegerModel& model)
{
    const std::string& name = plan.options.name;
    return cHeader(plan, "It uses no floating point, no division and no heap.", routinePrelude(),
                   integerRoutines(model.program, name) + integerFunction(model.program, name)
                       + cStepFunction(plan, "int16_t") + integerRangeFunction(plan, model.program)
                       + cNameFunctions(plan) + (plan.options.selfTest ? integerSelfTest(plan, model) : ""));
}

} // namespace lehr
