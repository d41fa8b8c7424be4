#include "app/cli/command.h"
#include "app/cli/files.h"
#include "app/cli/report.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"

#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

ExitStatus runEvaluate(const Arguments& arguments, Console& console)
{
    const Project project = loadTrainedProject(arguments.at("MODEL"), arguments);
    const auto run = project.current();
    const Model& model = run->model;
    const Table table =
        readTableArgument(arguments.at("TABLE"), arguments, console, {&model.encoding, TargetUse::Require}).table;
    const auto [metrics, warnings] = evaluate(project, table, arguments.find("--simulate") != nullptr);
    console.warn(warnings);

    console.finish(metricsText({{table.name, metrics}}, model.encoding, run->summary.loss),
                   metricsJson(metrics, model.encoding));
    return ExitStatus::Done;
}

} // namespace

Command evaluateCommand()
{
    return {"evaluate",
            "Score a model on a table.",
            {"evaluate model.lehr test.csv", "evaluate model.lehr test.csv --json"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               {"TABLE", "", "A table with the model's inputs and targets, matched by name", Presence::Required},
               runOption(),
               thresholdOption(),
               {"--simulate", "", "With lags: score the free run, in which the predictions are fed back"}}},
             readingOptions()},
            runEvaluate};
}

} // namespace lehr::cli
