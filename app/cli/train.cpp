#include "core/train/train.h"

#include "app/cli/checkpoint.h"
#include "app/cli/command.h"
#include "app/cli/files.h"
#include "app/cli/interruption.h"
#include "app/cli/outputs.h"
#include "app/cli/progress_line.h"
#include "app/cli/report.h"
#include "app/cli/settings.h"
#include "core/compute/device_list.h"
#include "core/io/file_bytes.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"
#include "core/settings/setting_checks.h"
#include "core/train/backprop/advice.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

std::shared_ptr<const Run> trainWithProgress(Project& project, const TrainingJob& job, Checkpoint& checkpoint,
                                             const std::stop_token& stop)
{
    ProgressLine line;
    const auto onProgress = [&](const Progress& progress) {
        line.show(progress);
        if (progress.point.round > 0)
            Interruption::noteWorkWorthSaving();
        checkpoint.saveIfDue(progress);
    };
    return train(project, job, {.onProgress = onProgress, .stop = stop});
}

/// A run that failed does not take the place of a model in a file that is there already.
Destination spareEarlierModel(const Project& project, Destination destination, Console& console)
{
    if (hasFailed(*project.current()) && destination.relation == Destination::Relation::Unrelated
        && isProjectFile(destination.path)) {
        console.warn(fmt::format("The run failed, so {} stays as it was.", pathText(destination.path)));
        return {freePathBeside(destination.path, "diverged"), Destination::Relation::Unrelated};
    }
    return destination;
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
    if (std::ranges::count_if(std::array{"--train-on", "--distil", "--free-run"},
                              [&](const char* name) { return arguments.find(name) != nullptr; })
        > 1)
        throw InputError("Give only one of --train-on, --distil and --free-run.");
    TrainingJob job = arguments.find("--train-on")   ? planTrainingOn(project)
                      : arguments.find("--free-run") ? planFreeRunTraining(project)
                      : arguments.find("--distil")   ? planDistilling(project)
                                                     : planTraining(project);
    for (const auto& [option, text] : {std::pair{"--run-name", &job.name}, {"--note", &job.note}}) {
        if (const Argument* given = arguments.find(option))
            *text = given->text();
    }
    console.warn(job.dataset->warnings);
    console.warn(unusedSettings(job.settings, givenSettings(arguments)));

    const Interruption interruption;
    const Topology topology = makeTopology(job.settings.design, *job.dataset);
    const bool isRace = isAutomatic(job.settings.design, job.settings.options);
    console.announce(networkText(job.dataset->encoding, isRace ? nullptr : &topology) + '\n');
    Checkpoint checkpoint(job, arguments, console);
    console.warn(job.warnings);
    if (!isRace)
        console.warn(adviseAdam(topology, project.options));
    if (project.options.devices == "all")
        console.warn(driverAdvice());
    const std::shared_ptr<const Run> run = trainWithProgress(project, job, checkpoint, interruption.token());
    console.warn(run->summary.warnings);
    if (!hasTrained(*run)) {
        console.finish("Stopped before the first round, so nothing was saved.\n", {{"outcome", "stopped"}});
        return interruption.token().stop_requested() ? ExitStatus::Interrupted : ExitStatus::Failed;
    }
    console.warn(scoreWarnings(*run));

    destination = spareEarlierModel(project, destination, console);
    if (const auto failure = trySaving(project, destination, data, run.get(), console)) {
        console.finishWithFailure(runText(*run), runJson(*run), *failure);
        return ExitStatus::Failed;
    }
    checkpoint.remove();

    console.finish(fmt::format("{}\nSaved {}\n", runText(*run), pathText(destination.path)), runJson(*run));
    if (interruption.token().stop_requested())
        return ExitStatus::Interrupted;
    finishKernels(interruption.token());
    return hasFailed(*run) ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace

Command trainCommand()
{
    std::vector<OptionGroup> groups = settingOptions();
    groups.push_back({"Options",
                      {{"--output", "OUT.lehr", "Where to save the model", Presence::Required, "-o"},
                       {"--run-name", "TEXT", "A name for the run, which charts, reports and exports show"},
                       {"--note", "TEXT", "A note on the run, for reports and exports"},
                       {"--train-on", "", "Go on from the project's model, with its rows and weight decay"},
                       {"--free-run", "", "Go on from the project's model with lags, on the error of its free run"},
                       {"--distil", "", "Train one plain network to imitate the project's automatic model"}}});
    groups.push_back({"Options", savedDataOptions()});
    groups.push_back({"Options", Checkpoint::options()});
    return {"train",
            "Train a network and save it. Ctrl-C saves the best so far.",
            {"train measurements.csv --target strength -o model.lehr",
             "train measurements.csv --hidden 10,20,10 --activation 'x/(1 + exp(-x))' --time 30 -o model.lehr",
             "train --example sqrt --trainer classic -o sqrt.lehr", "train model.lehr --seed 2 -o second.lehr",
             "train model.lehr --train-on --time 60 -o model.lehr",
             "train model.lehr --distil --hidden 16,16 -o small.lehr"},
            groups,
            runTrain};
}

} // namespace lehr::cli
