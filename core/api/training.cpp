#include <lehr/lehr.h>

#include "core/compute/background.h"
#include "core/compute/device_list.h"
#include "core/project/verbs.h"
#include "core/settings/setting_checks.h"

#include <algorithm>

namespace lehr {
namespace {

/// Of rows that came as inputs and outputs, every input is kept, so that the network takes them as they were given.
DataOptions dataOptionsOf(const Data& data)
{
    if (data.inputCount() == 0)
        return {};
    DataOptions options{.task = Task::Regression, .holdout = 0};
    for (int index = 0; const Column& column : data.internal()->columns)
        (index++ < data.inputCount() ? options.kept : options.targets).push_back(column.name);
    return options;
}

/// A driver's compiler cannot be interrupted, and must not outlive the call: the program's exit would have to wait for
/// it. So a short run does without the processor's driver, whose build would take longer than the run.
void spareShortRunsTheCompiler(TrainingOptions& options)
{
    if (options.devices != "all" || options.seconds.value_or(defaultSeconds) >= defaultSeconds)
        return;
    options.devices = std::ranges::count(listDevices(), DeviceKind::Gpu, &DeviceInfo::kind) > 0 ? "gpu" : "host";
}

Network trainProject(Project project, TrainingJob (*plan)(const Project&), const NamedSettings& named,
                     const OnBetter& onBetter, std::stop_token stop)
{
    const std::vector<GivenSetting> given = givenSettings(named);
    changeSettings(project, given);
    spareShortRunsTheCompiler(project.options);
    TrainingJob job = plan(project);
    for (const Warnings& warnings :
         {project.table->warnings, job.dataset->warnings, unusedSettings(job.settings, given)})
        addWarnings(job.warnings, warnings);

    std::shared_ptr<const Model> reported;
    const auto onProgress = [&](const Progress& progress) {
        if (!onBetter || progress.best == reported || !std::isfinite(progress.point.energy))
            return;
        reported = progress.best;
        auto soFar = std::make_shared<Run>(Run{.summary = {.outcome = Outcome::Stopped}, .model = *reported});
        useSettings(*soFar, job.settings);
        onBetter({Network(soFar), progress.point.energy, progress.point.seconds});
    };
    const BackgroundWaiter waiter;
    return Network(train(project, job, {.onProgress = onProgress, .stop = std::move(stop)}));
}

} // namespace

Network train(const Data& data, const Settings& settings, const OnBetter& onBetter, std::stop_token stop)
{
    Project project{.table = data.internal(),
                    .data = dataOptionsOf(data),
                    .design = {.hidden = settings.hidden,
                               .activations = settings.activation.empty() ? std::vector<std::string>()
                                                                          : std::vector{settings.activation}},
                    .options = {.devices = settings.devices, .seed = settings.seed}};
    project.data.splitSeed = settings.seed;
    if (!settings.regularise)
        project.options.weightDecay = 0;
    if (settings.seconds != 0)
        project.options.seconds = settings.seconds;
    return trainProject(
        std::move(project), [](const Project& set) { return planTraining(set); }, settings.named, onBetter,
        std::move(stop));
}

Network trainOn(const Network& network, const Data& data, const NamedSettings& changes, const OnBetter& onBetter,
                std::stop_token stop)
{
    Project project = modelAlone(*network.internal());
    project.table = data.internal();
    return trainProject(std::move(project), planTrainingOn, changes, onBetter, std::move(stop));
}

} // namespace lehr
