#include "core/export/chip/arduino.h"

#include "core/data/text.h"
#include "core/export/c_frame.h"
#include "core/export/integer/program.h"
#include "core/export/literals.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {
namespace {

constexpr std::string_view arduinoNames =
    " Arduino Serial String Print Stream HIGH LOW INPUT OUTPUT PI analogRead analogWrite bit boolean byte constrain "
    "delay"
    " digitalRead digitalWrite init interrupts loop micros millis pinMode setup sq tone word ";

std::string scalingInWords(double scale, double offset)
{
    return (scale == 1 ? "" : fmt::format(", in steps of {:.9g}", scale))
           + (offset == 0 ? "" : fmt::format(", counted from {:.15g}", offset));
}

} // namespace

std::string writeSketch(const ExportPlan& plan, const std::optional<IntegerReport>& integers)
{
    std::string readings;
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        const Feature& input = plan.inputs[index].feature();
        const double usual = input.isCategory() ? 0 : input.fromAxis(0);
        const FixedPoint number = integers ? FixedPoint{integers->inputOffsets[index], integers->inputScales[index]}
                                           : FixedPoint{plan.inputs[index].origin()};
        readings += fmt::format(
            "    inputs[{}] = {}; // {}{}\n", index,
            integers ? std::to_string(number.nearest(usual)) : fmt::format("{:.6g}", usual - number.offset),
            quotedText(input.name),
            input.isCategory() ? ", as the index of its level" : scalingInWords(number.scale, number.offset));
    }
    std::string prints;
    for (std::size_t index = 0; const std::string& name : plan.outputNames()) {
        std::string value = fmt::format("outputs[{}]", index);
        if (integers)
            value = fmt::format("{:.9g} + {:.9g} * (float){}", integers->outputOffsets[index],
                                integers->outputScales[index], value);
        prints +=
            fmt::format("    Serial.print(F({}));\n    Serial.println({}, 4);\n", cStringLiteral(name + ": "), value);
        ++index;
    }
    return fmt::format(
        R"(// Prints what {0} predicts, once a second. The comment at the top of {0}.h describes the model.
#include <{0}.h>

void setup()
{{
    Serial.begin(9600);
}}

void loop()
{{
    // Put your readings here, such as analogRead(A0).
    {2} inputs[{1}_INPUT_COUNT];
{3}
    {2} outputs[{1}_OUTPUT_COUNT];
    {0}(inputs, outputs);

{5}{4}    delay(1000);
}}
)",
        plan.options.name, macroPrefix(plan), integers ? "int16_t" : "float", readings, prints,
        integers ? "    // Floats are used only to print the outputs in their own units.\n" : "");
}

std::map<std::string, std::string> arduinoLibrary(const Export& header, const std::string& name)
{
    if (header.sketch.empty())
        throw InputError("An Arduino library holds a C header, so its format must be c or c-int.");
    if (arduinoNames.find(' ' + name + ' ') != std::string_view::npos)
        throw InputError(fmt::format("The name {} is taken by Arduino. Choose another.", inQuotes(name)));
    const std::string properties = fmt::format(R"(name={0}
version=1.0.0
author=Lehr
maintainer=Lehr
sentence=A neural network that was trained with Lehr.
paragraph=The comment at the top of {0}.h lists its inputs and outputs.
category=Data Processing
url=*
architectures=*
includes={0}.h
)",
                                               name);
    return {{name + "/library.properties", properties},
            {fmt::format("{0}/src/{0}.h", name), header.content},
            {name + "/examples/Predict/Predict.ino", header.sketch}};
}

} // namespace lehr
