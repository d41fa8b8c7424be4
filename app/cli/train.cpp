#include "core/train/train.h"

#include "app/cli/checkpoint.h"
#include "app/cli/command.h"
#include "app/cli/files.h"
#include "app/cli/interruption.h"
#include "app/cli/outputs.h"
#include "app/cli/progress_line.h"
#include "app/cli/report.h"
#include "app/cli/settings.h"
#include "core/compute/background.h"
#include "core/compute/device_list.h"
#include "core/io/file_bytes.h"
#include "core/model/verdict.h"
#include "core/train/backprop/advice.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

Run trainWithProgress(const Project& project, Checkpoint& checkpoint, const std::stop_token& stop)
{
    ProgressLine line;
    const auto onProgress = [&](const Progress& progress) {
        line.show(progress);
        if (progress.point.round > 0)
            Interruption::noteWorkWorthSaving();
    };
    Run run = checkpoint.train({.onProgress = onProgress, .stop = stop});
    run.name = numberedRunName(project.runs.size());
    run.data = project.data;
    return run;
}

/// A run that failed takes the place of no model: neither its project's, nor that of a file which is there already.
Destination spareEarlierModel(const Project& project, Destination destination, Console& console)
{
    if (project.current() != project.runs.back()) {
        console.warn(fmt::format("The project keeps run {} as its model. To use the failed run, set --run {}.",
                                 project.currentRun + 1, project.runs.size()));
    } else if (hasFailed(*project.current()) && destination.relation == Destination::Relation::Unrelated
               && isProjectFile(destination.path)) {
        console.warn(fmt::format("The run failed, so {} stays as it was.", pathText(destination.path)));
        return {freePathBeside(destination.path, "diverged"), Destination::Relation::Unrelated};
    }
    return destination;
}

void finishGpuKernels(const std::stop_token& stop)
{
    if (awaitWorthwhileJobs(std::chrono::milliseconds(0)))
        return;
    writeDiagnostic("Finishing the GPU's kernels, so that the next run starts on it. Ctrl-C skips this.\n");
    awaitWorthwhileJobs(std::chrono::seconds(10), stop);
}

ExitStatus runTrain(const Arguments& arguments, Console& console)
{
    outliveClosedPipes();
    const std::vector<Output> outputs{{arguments.at("--output").path(), FileKind::Project}};
    checkOutputs(outputs, arguments);
    Destination destination = requestedDestination(arguments);

    Project project = requestedProject(arguments, console);
    checkSparesTables(outputs, project);
    const SavedData data = requestedData(arguments, project);
    const Dataset dataset = makeDataset(project.table, project.data, project.design.targetScaling(), project.testTable);
    console.warn(dataset.warnings);

    const Interruption interruption;
    console.announce(networkText(dataset.encoding, makeTopology(project.design, dataset)) + '\n');
    Checkpoint checkpoint(project, dataset, arguments, console);
    console.warn(adviseAdam(makeTopology(project.design, dataset), project.options));
    if (project.options.devices == "all")
        console.warn(driverAdvice());
    const auto run = std::make_shared<const Run>(trainWithProgress(project, checkpoint, interruption.token()));
    if (!hasTrained(*run)) {
        console.finish("Stopped before the first round, so nothing was saved.\n", {{"outcome", "stopped"}});
        return ExitStatus::Interrupted;
    }
    console.warn(run->summary.warnings);
    console.warn(scoreWarnings(*run));
    addRun(project, run);
    if (const auto model = project.current(); model != run) // The next run must not start from what failed.
        std::tie(project.data, project.design, project.options) = std::tie(model->data, model->design, model->options);
    destination = spareEarlierModel(project, destination, console);
    if (const auto failure = trySaving(project, destination, data, run.get(), console)) {
        console.finishWithFailure(runText(*run), runJson(*run), *failure);
        return ExitStatus::Failed;
    }
    checkpoint.remove();

    console.finish(fmt::format("{}\nSaved {}\n", runText(*run), pathText(destination.path)), runJson(*run));
    if (interruption.token().stop_requested())
        return ExitStatus::Interrupted;
    finishGpuKernels(interruption.token());
    return hasFailed(*run) ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace

Command trainCommand()
{
    std::vector<OptionGroup> groups = settingOptions();
    groups.push_back({"Options", {{"--output", "OUT.lehr", "Where to save the model", Presence::Required, "-o"}}});
    groups.push_back({"Options", savedDataOptions()});
    groups.push_back({"Options", Checkpoint::options()});
    return {"train",
            "Train a network and save it. Ctrl-C saves the best so far.",
            {"train measurements.csv --target strength -o model.lehr",
             "train measurements.csv --hidden 10,20,10 --activation 'x/(1 + exp(-x))' --time 30 -o model.lehr",
             "train --example sqrt --trainer classic -o sqrt.lehr", "train model.lehr --seed 2 -o second.lehr"},
            groups,
            runTrain};
}

} // namespace lehr::cli
