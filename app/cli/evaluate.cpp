#include "app/cli/command.h"
#include "app/cli/files.h"
#include "app/cli/report.h"
#include "app/cli/side_by_side_report.h"
#include "core/io/linked_tables.h"
#include "core/io/project_file.h"
#include "core/model/headline.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

std::string conditionOf(const Arguments& arguments)
{
    const Argument* where = arguments.find("--where");
    return where ? where->text() : "";
}

Table tableFor(const Run& run, const Arguments& arguments, Console& console)
{
    return readTableArgument(arguments.at("TABLE"), arguments, console, {&run.model.encoding, TargetUse::Require})
        .table;
}

/// Those of "all" or "1,3". Nothing for a single run.
std::optional<std::vector<int>> severalRuns(const Arguments& arguments)
{
    const Argument* run = arguments.find("--run");
    if (!run || (run->text() != "all" && run->text().find(',') == std::string::npos))
        return std::nullopt;
    std::vector<int> numbers;
    for (const std::string_view part :
         run->text() == "all" ? std::vector<std::string_view>() : splitAtCommas(run->text()))
        numbers.push_back(run->numberIn<int>(part, "a run's number, several such as 1,3, or all"));
    return numbers;
}

ExitStatus evaluateSeveral(const std::vector<int>& numbers, const Arguments& arguments, Console& console)
{
    if (arguments.find("--simulate") || arguments.find("--threshold"))
        throw InputError("--simulate and --threshold are for one run at a time.");
    Project project = loadProject(arguments.at("MODEL").path());
    std::ignore = modelOf(project, arguments.at("MODEL").text());
    std::optional<Table> table;
    if (arguments.find("TABLE")) {
        table = tableFor(*project.runs.back(), arguments, console);
    } else {
        requireTable(project, arguments.at("MODEL"), arguments, console);
        readLinkedTestTable(project);
    }
    const SideBySide sides = compareRuns(project, numbers, table ? &*table : nullptr, conditionOf(arguments));
    console.warn(sides.warnings);
    console.finish(sideBySideText(sides), sideBySideJson(sides));
    return ExitStatus::Done;
}

ExitStatus runEvaluate(const Arguments& arguments, Console& console)
{
    if (const auto numbers = severalRuns(arguments))
        return evaluateSeveral(*numbers, arguments, console);
    if (!arguments.find("TABLE"))
        throw InputError("Name the table to score on. Only several runs, as with --run all, can do without one.");
    const Project project = loadTrainedProject(arguments.at("MODEL"), arguments);
    const Run& run = *project.current();
    const Table table = tableFor(run, arguments, console);
    const Assessment result =
        evaluate(project, table, {conditionOf(arguments), arguments.find("--simulate") != nullptr});
    console.warn(result.warnings);

    std::string text = metricsText({{table.name, result.metrics}}, run.model.encoding, run.summary.loss);

    if (result.excludedRows > 0)
        text += exclusionsInWords({.excludedRows = result.excludedRows}) + '\n';
    if (result.trainedRows > 0)
        text += fmt::format("The model learnt from {} of these rows, so the scores flatter it.\n", result.trainedRows);
    if (result.drift)
        text += result.drift->sentences + '\n';
    console.finish(text, assessmentJson(result, run.model.encoding));
    return ExitStatus::Done;
}

} // namespace

Command evaluateCommand()
{
    return {"evaluate",
            "Score a model on a table and check it for drift, or put several runs side by side.",
            {"evaluate model.lehr test.csv", "evaluate model.lehr test.csv --json", "evaluate model.lehr --run all"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               {"TABLE", "", "A table with the model's inputs and targets, matched by name"},
               {"--run", "N,...|all", "The run to score, or several to compare. Default: the current model"},
               {"--where", "EXPR", "Score only the rows for which this holds"},
               {"--table", "FILE", "For several runs without a TABLE: the project's table, if it has moved or changed"},
               thresholdOption(),
               {"--simulate", "", "With lags: score the free run, in which the predictions are fed back"}}},
             readingOptions()},
            runEvaluate};
}

} // namespace lehr::cli
