#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/files.h"
#include "core/compute/apply_model.h"
#include "core/data/text.h"
#include "core/io/file_saving.h"
#include "core/model/predictions_csv.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

ExitStatus runPredict(const Arguments& arguments, Console& console)
{
    const Argument* output = arguments.find("--output");
    if (output)
        checkOutput(*output, {&arguments.at("MODEL"), &arguments.at("TABLE")});
    else if (console.wantsJson())
        throw InputError("With --json, predict needs -o FILE for the predictions.");

    const Project project = loadTrainedProject(arguments.at("MODEL"));
    const Run& run = *project.runs.at(project.currentRun);
    const Model& model = run.model;
    std::optional<Dataset> trainedOn;
    if (arguments.find("--distance")) {
        if (!project.table)
            throw InputError("--distance needs the training rows, and this model was saved without its data.");
        trainedOn = makeDataset(project.table, run.data, run.design.targetScaling(), project.testTable);
    }
    const Table table = readTableArgument(arguments.at("TABLE"), arguments, console).table;
    const Predictions predictions = applyModel(model, table, trainedOn ? &*trainedOn : nullptr);
    console.warn(predictions.warnings);
    const std::string csv = predictionsCsv(model.encoding, predictions);
    if (!output) {
        writeOutput(csv);
        return ExitStatus::Done;
    }

    saveFile(output->path(), csv);
    std::size_t predicted = 0;
    for (std::size_t row = 0; row < predictions.rowCount(); ++row)
        predicted += predictions.isPredicted(row) ? 1 : 0;
    console.finish(
        fmt::format("Predicted {} of {} into {}\n", predicted, counted(table.rowCount(), "row"), output->text()),
        {{"rows", table.rowCount()}, {"predicted", predicted}});
    return ExitStatus::Done;
}

} // namespace

Command predictCommand()
{
    return {"predict",
            "Write a model's predictions for a table as CSV, a line a row.",
            {"predict model.lehr new.csv -o predictions.csv", "predict model.lehr new.txt --separator tab"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               {"TABLE", "", "A table with the model's inputs, matched by name", Presence::Required},
               {"--output", "OUT.csv", "Default: standard output", Presence::Optional, "-o"},
               {"--distance", "", "Add each row's distance to the nearest training row, in standard deviations"}}},
             readingOptions()},
            runPredict};
}

} // namespace lehr::cli
