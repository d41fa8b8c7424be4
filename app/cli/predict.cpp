#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/files.h"
#include "app/cli/outputs.h"
#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/model/predictions_csv.h"
#include "core/project/verbs.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

ExitStatus runPredict(const Arguments& arguments, Console& console)
{
    const std::optional<Output> output = fileOrStandardOutput(arguments, console);
    Project project = loadTrainedProject(arguments.at("MODEL"), arguments);
    if (output) {
        checkOutputs({*output}, arguments);
        checkSparesTables({*output}, project);
    }
    const Run& run = *project.current();
    PredictionRequest request{.interval = requestedInterval(arguments),
                              .flagsOutside = arguments.find("--outside") != nullptr,
                              .measuresDistances = arguments.find("--distance") != nullptr,
                              .runsFreely = arguments.find("--simulate") != nullptr};
    if (const Argument* carried = arguments.find("--carry")) {
        for (const std::string& list : carried->values) { // A name may hold commas itself.
            request.carried.push_back(list);
            std::ranges::transform(splitAtCommas(list), std::back_inserter(request.carried),
                                   [](std::string_view name) { return std::string(name); });
        }
    }
    if (needsTable(project, request))
        requireTable(project, arguments.at("MODEL"), arguments, console);
    const Table table = readTableArgument(arguments.at("TABLE"), arguments, console,
                                          {.model = &run.model.encoding, .carried = request.carried})
                            .table;
    if (const Argument* carried = arguments.find("--carry"))
        request.carried = splitList(carried->values, &table);
    const Predictions predictions = predict(project, table, request);
    console.warn(predictions.warnings);
    const std::string csv = predictionsCsv(run.model.encoding, predictions);
    if (!output) {
        writeOutput(csv);
        return ExitStatus::Done;
    }

    saveFile(output->path, csv);
    std::size_t predicted = 0;
    for (std::size_t row = 0; row < predictions.rowCount(); ++row)
        predicted += predictions.isPredicted(row) ? 1 : 0;
    console.finish(fmt::format("Predicted {} of {} into {}\n", predicted, counted(table.rowCount(), "row"),
                               pathText(output->path)),
                   {{"rows", table.rowCount()}, {"predicted", predicted}});
    return ExitStatus::Done;
}

} // namespace

Command predictCommand()
{
    return {"predict",
            "Write a model's predictions for a table as CSV, a line a row.",
            {"predict model.lehr new.csv -o predictions.csv",
             "predict model.lehr new.csv --interval 0.9 --outside --carry serial"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               {"TABLE", "", "A table with the model's inputs, matched by name", Presence::Required},
               {"--output", "OUT.csv", "Default: standard output", Presence::Optional, "-o"},
               runOption(),
               thresholdOption(),
               {"--simulate", "", "With lags: start from the first true targets, and then feed the predictions back"},
               {"--interval", "P",
                "Add the interval that holds the true value with this probability; for classes, the set"},
               {"--outside", "", "Add a column that is 1 for a row unlike the training rows"},
               {"--carry", "COL,...", "Copy these columns, such as an identifier, in front of the predictions",
                Presence::Repeated},
               {"--distance", "", "Add each row's distance to the nearest training row, in standard deviations"},
               {"--table", "FILE", "For --distance: the training table, if it has moved or changed"}}},
             readingOptions()},
            runPredict};
}

} // namespace lehr::cli
