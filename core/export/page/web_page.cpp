// One offline page. The user's text goes only into escaped HTML and into JSON, which the script shows as text.
#include "core/data/column_units.h"
#include "core/export/writers.h"
#include "core/model/run.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace lehr {
namespace {

constexpr std::string_view pageFrame =
#include "embedded/page.html.inc"
    ;
constexpr std::string_view pageStyle =
#include "embedded/page.css.inc"
    ;
constexpr std::string_view pageModelScript =
#include "embedded/model.js.inc"
    ;
constexpr std::string_view pageScript =
#include "embedded/page.js.inc"
    ;

std::string replacing(std::string_view text, const std::map<char, std::string_view>& replacements)
{
    std::string result;
    for (const char character : text) {
        const auto found = replacements.find(character);
        result += found == replacements.end() ? std::string_view(&character, 1) : found->second;
    }
    return result;
}

std::string htmlText(std::string_view text)
{
    return replacing(text, {{'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}});
}

nlohmann::json columnForPage(const Feature& feature)
{
    return {{"name", feature.name},        {"unit", unitOf(feature)},
            {"levels", feature.levels},    {"low", feature.minimum},
            {"high", feature.maximum},     {"isLog", feature.isLog},
            {"wraps", feature.period > 0}, {"isDate", feature.isTime && isDate(feature.maximum)}};
}

std::string columnsForPage(const ExportPlan& plan)
{
    nlohmann::json json{{"start", plan.startingRow()},
                        {"interval", plan.options.interval.value_or(0)},
                        {"hasThreshold", plan.model.threshold.has_value()},
                        {"softmax", plan.model.lead().topology.softmax}};
    for (const Feature& input : plan.model.encoding.inputs)
        json["inputs"].push_back(columnForPage(input));
    for (const Feature& target : plan.model.encoding.targets)
        json["targets"].push_back(columnForPage(target));
    return replacing(json.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace), {{'<', "\\u003c"}});
}

std::string groupForPage(const NetworkGroup& group, TapePrinter& printer)
{
    nlohmann::json numbers = nlohmann::json::parse(groupAsJsonText(group));
    numbers.erase("layers"); // An activation may be there as the user typed it.
    std::string text = fmt::format("{{...{}, activations: [\n", numbers.dump());
    for (const Layer& layer : group.topology.layers) {
        const PrintedTape printed = printer.print(layer.activation.valueTape(), {"x"});
        text += "    x => { ";
        for (const auto& [step, value] : printed.steps)
            text += fmt::format("const {} = {}; ", step, value);
        text += fmt::format("return {}; }},\n", printed.value.text);
    }
    return text + "]}";
}

/// What model.js needs.
std::string formulasForPage(const ExportPlan& plan)
{
    const Model& model = plan.model;
    TapePrinter printer(Language::JavaScript);
    std::string text =
        fmt::format("const columns = {};\n\nfunction encode(x) {{\n    const u = [];\n", columnsForPage(plan));
    for (const Code& neuron : plan.printNeurons(printer, elementsOf("x[{}]", plan.inputs.size()),
                                                elementsOf("u[{}]", model.encoding.inputWidth())))
        text += fmt::format("    u.push({});\n", neuron.text);
    text += "    return u;\n}\n\nconst decode = m => [\n";
    for (const Code& output :
         plan.printOutputs(printer, elementsOf("m[{}]", std::size_t{3} * model.encoding.outputWidth())))
        text += fmt::format("    {},\n", output.text);
    text += "];\n\nconst groups = [\n";
    for (const NetworkGroup& group : model.groups)
        text += groupForPage(group, printer) + ",\n";
    text += fmt::format("];\nconst noise = {};\nconst noiseInputs = [{}];\n",
                        plan.hasEnds() ? groupForPage(noiseNetwork(*model.calibration), printer) : "null",
                        fmt::join(plan.hasEnds() ? model.calibration->noiseInputs : std::vector<int>(), ", "));
    return text + printer.helpers();
}

} // namespace

std::string writeWebPage(const ExportPlan& plan)
{
    const Run* run = plan.context.run;

    using fmt::arg;
    return fmt::format(fmt::runtime(pageFrame), arg("title", htmlText(plan.title())),
                       arg("note", htmlText(run ? run->note : "")), arg("description", htmlText(plan.comment(""))),
                       arg("style", pageStyle), arg("formulas", formulasForPage(plan)), arg("model", pageModelScript),
                       arg("page", pageScript));
}

} // namespace lehr
