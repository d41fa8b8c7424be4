#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/files.h"
#include "app/cli/outputs.h"
#include "app/cli/text_table.h"
#include "app/results/run_json.h"
#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/project/verbs.h"

#include <fmt/format.h>

// The two commands that search for inputs: optimise and suggest.
namespace lehr::cli {
namespace {

OptionGroup searchOptions()
{
    return {"The search",
            {{"--minimise", "TARGET", "Make this as small as possible. A class's probability is TARGET:CLASS",
              Presence::Repeated},
             {"--maximise", "TARGET", "Make this as large as possible", Presence::Repeated},
             {"--aim", "TARGET=V", "Bring this as close to the value as possible", Presence::Repeated},
             {"--require", "'TARGET<=V'", "A limit on a target, with <= or >=", Presence::Repeated},
             {"--fix", "COL=V", "Hold an input at a value or a category", Presence::Repeated},
             {"--range", "COL=LO:HI", "The range to search for an input. Default: that of the training rows",
              Presence::Repeated},
             {"--fractional", "COL", "Allow fractions for an input of which the table has only whole numbers",
              Presence::Repeated},
             {"--devices", "DEVICES", "Where to compute the model, as for train. Default: host"},
             {"--seed", "N", "Seeds the search. Default: 1"}}};
}

SearchRequest requestedSearch(const Arguments& arguments)
{
    const auto valuesOf = [&](const char* name) {
        return arguments.find(name) ? arguments.at(name).values : std::vector<std::string>();
    };
    SearchRequest request{valuesOf("--minimise"),      valuesOf("--maximise"),
                          valuesOf("--aim"),           valuesOf("--require"),
                          valuesOf("--fix"),           valuesOf("--range"),
                          valuesOf("--fractional"),    arguments.find("--anywhere") != nullptr,
                          requestedInterval(arguments)};
    if (const Argument* devices = arguments.find("--devices"))
        request.devices = devices->text();
    if (const Argument* seed = arguments.find("--seed"))
        request.seed = seed->number<std::uint64_t>();
    return request;
}

std::string optimumText(const Encoding& encoding, const Optimum& optimum)
{
    const Predictions& predictions = optimum.predictions;
    const std::vector<std::string> labels = outputLabels(encoding);
    if (optimum.goals.size() > 1 && optimum.isFeasible) {
        TextTable table{labels};
        std::ranges::copy(featureNames(encoding.inputs), std::back_inserter(table.front()));
        for (std::size_t row = 0; row < optimum.rows.size(); ++row) {
            std::ranges::transform(predictions.row(row), std::back_inserter(table.emplace_back()), numberCell);
            std::ranges::transform(encoding.inputs, optimum.rows[row], std::back_inserter(table.back()), valueText);
        }
        return "Each of these rows is better than the next in one goal, and worse in the other:\n\n" + aligned(table);
    }
    TextTable inputs{{"Input", optimum.isFeasible ? "Best value" : "Closest value"}};
    for (const Feature& input : encoding.inputs)
        inputs.push_back({input.name, valueText(input, optimum.rows.front()[inputs.size() - 1])});
    TextTable outputs{
        {"Target", "Predicted", predictions.ends ? fmt::format("{:g}% interval", 100 * optimum.probability) : ""}};
    for (std::size_t output = 0; output < labels.size(); ++output) {
        outputs.push_back({labels[output], numberCell(predictions.row(0)[output])});
        if (predictions.ends)
            outputs.back().push_back(numberCell(predictions.endsOf(0, output).first) + " to "
                                     + numberCell(predictions.endsOf(0, output).second));
    }
    return aligned(inputs) + '\n' + aligned(outputs);
}

ExitStatus runOptimise(const Arguments& arguments, Console& console)
{
    Project project = loadTrainedProject(arguments.at("MODEL"), arguments);
    if (needsTable(project, {.flagsOutside = true}))
        requireTable(project, arguments.at("MODEL"), arguments, console);
    const Optimum optimum = optimise(project, requestedSearch(arguments));
    console.warn(optimum.warnings);
    const Encoding& encoding = project.current()->model.encoding;

    console.finish(optimumText(encoding, optimum), optimumJson(encoding, optimum));
    return ExitStatus::Done;
}

ExitStatus runSuggest(const Arguments& arguments, Console& console)
{
    const std::optional<Output> output = fileOrStandardOutput(arguments, console);
    Project project = loadTrainedProject(arguments.at("PROJECT"), arguments);
    if (output) {
        checkOutputs({*output}, arguments);
        checkSparesTables({*output}, project);
    }
    requireTable(project, arguments.at("PROJECT"), arguments, console);
    const Suggestions suggestions = suggest(project, requestedSearch(arguments),
                                            arguments.find("--count") ? arguments.at("--count").number<int>() : 1);
    console.warn(suggestions.warnings);
    if (!output) {
        writeOutput(suggestions.csv);
        return ExitStatus::Done;
    }
    saveFile(output->path, suggestions.csv);
    Json json{{"rows", suggestions.rows.size()}};
    for (const InputValues& row : suggestions.rows)
        json["inputs"].push_back(inputsJson(project.current()->model.encoding, row));
    console.finish(fmt::format("Wrote {} to {}. Measure them, fill in the results, and train with --append {}.\n",
                               counted(suggestions.rows.size(), "row"), pathText(output->path), pathText(output->path)),
                   json);
    return ExitStatus::Done;
}

} // namespace

Command optimiseCommand()
{
    return {"optimise",
            "Find the inputs for which a model predicts the best. With two goals, find the trade-off.",
            {"optimise model.lehr --maximise yield --require 'cost<=40' --fix catalyst=B",
             "optimise model.lehr --aim gain=2.5 --range gap=0.1:0.4",
             "optimise model.lehr --minimise mass --maximise stiffness"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               runOption(),
               {"--anywhere", "", "Also search combinations of inputs that are unlike any training row"},
               {"--interval", "P", "The probability of the answer's interval. Default: 0.9"},
               {"--table", "FILE", "For a model from an earlier release: its training table, if that has moved"}}},
             searchOptions()},
            runOptimise};
}

Command suggestCommand()
{
    return {"suggest",
            "Propose the rows to measure next: for a goal, or else where the model knows least.",
            {"suggest model.lehr --maximise yield --count 4 -o next.csv", "suggest model.lehr --count 10 -o next.csv"},
            {{"Options",
              {{"PROJECT", "", "A .lehr file that holds its table, or knows where it is", Presence::Required},
               {"--count", "N", "How many rows. Default: 1"},
               {"--output", "OUT.csv", "Default: standard output", Presence::Optional, "-o"},
               runOption(),
               {"--anywhere", "", "Has no effect here: suggestions may always be unlike the training rows"},
               {"--table", "FILE", "The project's table, if it has moved or changed"}}},
             searchOptions()},
            runSuggest};
}

} // namespace lehr::cli
