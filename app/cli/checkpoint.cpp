#include "app/cli/checkpoint.h"

#include "app/cli/console.h"
#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/project_file.h"

#include <fmt/core.h>

#include <cmath>

namespace lehr::cli {
namespace {

TrainingOptions remainderOf(TrainingOptions options, const TrainingSummary& done)
{
    if (options.seconds)
        options.seconds = std::max(*options.seconds - done.seconds, 0.1);
    if (options.rounds)
        options.rounds = std::max<std::int64_t>(*options.rounds - done.rounds, 1);
    // Validation cannot choose it again: the network has seen every fold.
    if (!options.weightDecay && done.weightDecay > 0)
        options.weightDecay = done.weightDecay;
    return options;
}

} // namespace

std::vector<Option> Checkpoint::options()
{
    return {
        {"--checkpoint", "SECONDS", "How often to save OUT.checkpoint.lehr during the run. Default 60; 0 for never"},
        {"--resume", "", "Go on from that checkpoint, if there is one"}};
}

Checkpoint::Checkpoint(const Project& project, const Dataset& dataset, const Arguments& arguments, Console& console)
    : m_project(project)
    , m_dataset(dataset)
    , m_console(console)
    , m_path(arguments.at("--output").path().replace_extension(".checkpoint.lehr"))
    , m_rows(rowsOf(dataset))
{
    if (const Argument* interval = arguments.find("--checkpoint")) {
        m_intervalSeconds = interval->number<double>();
        if (m_intervalSeconds < 0 || !std::isfinite(m_intervalSeconds))
            interval->reject("0 or more");
    }
    std::error_code absent;
    const bool exists = std::filesystem::exists(m_path, absent);
    const bool shouldResume = arguments.find("--resume") != nullptr;
    if (exists && shouldResume)
        resume();
    else if (exists)
        console.warn(fmt::format("An earlier run left {}. This one starts afresh; --resume goes on from there.",
                                 pathText(m_path)));
    else if (shouldResume)
        console.warn(fmt::format("There is no {}, so the run starts afresh.", pathText(m_path)));
}

void Checkpoint::resume()
{
    const std::shared_ptr<const Run> stored = loadProject(m_path).current();
    Run run = stored ? *stored : Run();
    const TrainingOptions& options = m_project.options;
    const bool hasOtherRows = !run.rows.places.empty() && run.rows != m_rows;
    if (hasOtherRows || !run.model.encoding.hasSameNeurons(m_dataset.encoding) || run.design != m_project.design
        || run.options.loss != options.loss || run.options.weightDecay != options.weightDecay
        || run.options.weights != options.weights || run.history.empty()) {
        throw InputError(fmt::format("{} comes from a run with other data, or another network, loss or weight decay. "
                                     "Repeat that run's options, or leave out --resume.",
                                     pathText(m_path)));
    }
    m_console.announce(fmt::format("Resuming after {:.1f} s and {} rounds\n", run.summary.seconds, run.summary.rounds));
    run.model.encoding = m_dataset.encoding;
    m_resumed = std::move(run);
    m_ownsFile = true;
}

Run Checkpoint::train(TrainingHooks hooks)
{
    hooks.onProgress = [this, show = std::move(hooks.onProgress)](const Progress& progress) {
        show(progress);
        if (m_intervalSeconds > 0 && m_sinceSave.seconds() >= m_intervalSeconds && std::isfinite(progress.point.energy))
            save(progress);
    };
    if (!m_resumed)
        return trainModel(m_dataset, m_project.design, m_project.options, hooks);

    hooks.start = std::make_shared<const Model>(m_resumed->model);
    Run run = trainModel(m_dataset, m_project.design, remainderOf(m_project.options, m_resumed->summary), hooks);
    run.options = m_project.options;
    joinToResumed(run);
    run.summary.scores = score(run.model, m_dataset);
    return run;
}

void Checkpoint::joinToResumed(Run& run) const
{
    if (!m_resumed)
        return;
    const HistoryPoint& before = m_resumed->history.back();
    run.wasTrainedOn = true;
    run.summary.seconds += before.seconds;
    run.summary.rounds += before.round;
    for (HistoryPoint& point : run.history) {
        point.seconds += before.seconds;
        point.round += before.round;
    }
    run.history.insert(run.history.begin(), before);

    const bool isComparable = before.phase != Phase::Validating && m_resumed->model.format == run.model.format
                              && m_resumed->model.members.size() == run.model.members.size();
    if (isComparable && before.energy < run.history.back().energy) {
        run.model = m_resumed->model;
        run.history.back().energy = before.energy;
    }
}

void Checkpoint::setEarlierAside()
{
    std::error_code error;
    if (m_ownsFile || !std::filesystem::exists(m_path, error))
        return;
    const std::filesystem::path aside = freePathBeside(m_path, "backup");
    std::filesystem::rename(m_path, aside, error);
    if (error)
        throw InputError(fmt::format("Cannot set the earlier {} aside: {}.", pathText(m_path), error.message()));
    m_setAside = aside;
    m_console.warn(fmt::format("Until this run ends, the earlier checkpoint is {}.", pathText(aside)));
}

void Checkpoint::save(const Progress& progress)
{
    Run run{.name = "Checkpoint",
            .data = m_project.data,
            .design = m_project.design,
            .options = m_project.options,
            .history = {progress.point},
            .summary = {.outcome = Outcome::Stopped,
                        .seconds = progress.point.seconds,
                        .rounds = progress.point.round,
                        .weightDecay = progress.weightDecay,
                        .method = progress.method},
            .model = *progress.best,
            .rows = m_rows};
    joinToResumed(run);
    try {
        setEarlierAside();
        saveProject({.runs = {std::make_shared<const Run>(std::move(run))}, .currentRun = 0}, m_path);
        m_ownsFile = true;
    } catch (const InputError& error) {
        m_console.warn(fmt::format("{} The run goes on.", error.what()));
    }
    m_sinceSave.restart();
}

void Checkpoint::remove() const
{
    std::error_code ignored; // The output is safe, and a leftover does no harm.
    if (m_ownsFile)
        std::filesystem::remove(m_path, ignored);
    if (m_setAside)
        std::filesystem::rename(*m_setAside, m_path, ignored);
}

} // namespace lehr::cli
