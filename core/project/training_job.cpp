#include "core/project/training_job.h"

#include "core/compute/scoring.h"
#include "core/data/row_weights.h"
#include "core/data/warnings.h"
#include "core/model/verdict.h"
#include "core/project/distil.h"
#include "core/settings/setting_checks.h"
#include "core/train/free_run_annealing.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <ranges>

namespace lehr {
namespace {

constexpr double distilledDecay = 0.05; // A teacher's answers have no noise to guard against.

bool drawsRowsAlike(const DataOptions& first, const DataOptions& second)
{
    const auto rules = [](const DataOptions& data) {
        return std::tie(data.holdout, data.split, data.groupColumn, data.splitSeed, data.equalRows);
    };
    return rules(first) == rules(second);
}

bool keepsTargets(const Run& run, const DataOptions& data)
{
    return data.targets == run.data.targets || data.targets == featureNames(run.model.encoding.targets);
}

/// Those of the latest run whose table has since grown, that left out other rows or columns, or that took over such a
/// split.
const RunRows* rowsToInherit(const Project& project)
{
    for (const auto& run : project.runs | std::views::reverse) {
        const RunRows& rows = run->rows;
        const bool hasOtherRows = rows.places.size() < project.table->rowCount() || rows.isInherited
                                  || run->data.where != project.data.where
                                  || run->data.excludedRows != project.data.excludedRows
                                  || ((run->data.ignored != project.data.ignored || run->data.kept != project.data.kept)
                                      && keepsTargets(*run, project.data));
        const bool holdsOut = std::ranges::count(rows.places, RunRows::heldOut) > 0;
        if (hasOtherRows && holdsOut && !project.testTable && drawsRowsAlike(run->data, project.data)
            && startsWithRows(*project.table, rows, run->model.encoding))
            return &rows;
    }
    return nullptr;
}

/// Until the search for the weight decay has ended, its value and its networks are those of one trial among many.
bool endedInDecaySearch(const Run& run)
{
    return !run.history.empty()
           && (run.history.back().phase == Phase::Validating || run.history.back().phase == Phase::Racing);
}

Warning keptRows(std::string_view verb, const Run& run)
{
    return {"kept-rows", fmt::format("{} keeps the rows and columns of run {}. The changed data settings apply only to "
                                     "a run that starts afresh.",
                                     verb, run.number)};
}

/// The settings that the trainer gets.
TrainingOptions optionsToRun(const TrainingJob& job)
{
    TrainingOptions options = job.settings.options;
    if (job.teacher && options.trainer == Trainer::Anneal)
        options.weightDecay = options.weightDecay.value_or(distilledDecay);
    if (job.minimisesFreeRun)
        options.devices = "host";
    if (!job.earlier)
        return options;
    const TrainingSummary& done = job.earlier->summary;
    // Validation cannot choose it again: the network has seen every fold.
    if (!options.weightDecay && !job.earlier->model.isRaced()
        && (options.trainer == Trainer::Anneal || done.weightDecay > 0))
        options.weightDecay = std::isfinite(done.weightDecay) ? done.weightDecay : 0;
    if (job.resumesEarlier && options.seconds)
        options.seconds = std::max(*options.seconds - done.seconds, 0.1);
    if (job.resumesEarlier && options.rounds)
        options.rounds = std::max<std::int64_t>(*options.rounds - done.rounds, 1);
    return options;
}

/// Whether the energies of the two runs measure the same thing.
bool hasSameGoal(const Run& earlier, const Run& run)
{
    const auto activations = [](const Run& each) {
        return each.model.lead().topology.layers
               | std::views::transform([](const Layer& layer) { return layer.activation.text(); });
    };
    return !earlier.history.empty() && !run.history.empty() && !earlier.model.isRaced() && !endedInDecaySearch(earlier)
           && earlier.summary.weightDecay == run.summary.weightDecay && earlier.options.loss == run.options.loss
           && earlier.model.format == run.model.format && earlier.minimisedFreeRun == run.minimisedFreeRun
           && earlier.model.lead().members.size() == run.model.lead().members.size()
           && earlier.model.lead().topology.weightCount() == run.model.lead().topology.weightCount()
           && earlier.rows.fingerprint == run.rows.fingerprint
           && std::ranges::equal(activations(earlier), activations(run));
}

/// Gives a run what it has from its job. True if the earlier network is still the better one, and was kept.
bool completeRun(Run& run, const TrainingJob& job)
{
    useSettings(run, job.settings);
    run.name = job.name;
    run.note = job.note;
    run.tableName = job.dataset->table->name;
    addWarnings(run.summary.warnings, job.warnings);
    if (job.teacher) {
        run.wasDistilled = true;
        run.summary.recipe = fmt::format(
            "The network learnt to imitate run {}, on the training rows and on mixtures of them.", job.teacher->number);
    }
    if (!job.earlier)
        return false;
    const Run& earlier = *job.earlier;
    run.wasTrainedOn = true;
    run.minimisedFreeRun = job.minimisesFreeRun;
    if (earlier.model.isRaced()) {
        run.summary.recipe = earlier.summary.recipe;
        run.summary.candidates = earlier.summary.candidates;
    }
    const bool keepsEarlier =
        hasSameGoal(earlier, run) && !(run.history.back().energy <= earlier.history.back().energy);
    if (keepsEarlier) {
        run.model.lead().members = earlier.model.lead().members;
        run.history.back().energy = earlier.history.back().energy;
    }
    if (job.resumesEarlier) {
        const HistoryPoint& before = earlier.history.back();
        run.summary.seconds += before.seconds;
        run.summary.rounds += before.round;
        for (HistoryPoint& point : run.history) {
            point.seconds += before.seconds;
            point.round += before.round;
        }
        run.history.insert(run.history.begin(), before);
    }
    return keepsEarlier;
}

} // namespace

Run TrainingJob::run(TrainingHooks hooks) const
{
    if (earlier)
        hooks.start = {earlier, &earlier->model};
    hooks.skipsScores |= teacher != nullptr;
    hooks.minimisesFreeRun = minimisesFreeRun;
    const std::optional<Dataset> lessons =
        teacher ? std::optional(lessonsOf(teacher->model, *dataset, settings.options.seed)) : std::nullopt;
    Run run = trainModel(lessons ? *lessons : *dataset, settings.design, optionsToRun(*this), hooks);
    if (completeRun(run, *this) || teacher)
        run.summary.scores = score(run.model, *dataset);
    if (teacher) {
        run.summary.baselines = scoreBaselines(*dataset);
        run.rows = rowsOf(*dataset);
        run.model.domain = describeDomain(*dataset);
    }
    if (minimisesFreeRun)
        run.summary.devices.clear();
    run.summary.freeRun = scoreFreeRun(run.model, *dataset);
    return run;
}

Run TrainingJob::soFar(const Progress& progress) const
{
    Run run{.history = {progress.point},
            .summary = {.outcome = Outcome::Stopped,
                        .seconds = progress.point.seconds,
                        .rounds = progress.point.round,
                        .population = progress.population,
                        .loss = lossOf(settings.options, progress.best->lead().topology),
                        .weightDecay = progress.weightDecay,
                        .method = progress.method,
                        .devices = progress.devices},
            .model = *progress.best,
            .rows = rowsOf(*dataset)};
    completeRun(run, *this);
    return run;
}

Dataset datasetOf(const Project& project)
{
    const RunRows* earlier = rowsToInherit(project);
    return makeDataset(project.table, project.data, encodingRules(project), project.testTable,
                       earlier ? std::span(earlier->places) : std::span<const std::int8_t>());
}

TrainingJob planTraining(const Project& project, std::shared_ptr<const Dataset> dataset)
{
    validate(project.options);
    return {.settings = settingsOf(project),
            .dataset = dataset ? std::move(dataset) : std::make_shared<const Dataset>(datasetOf(project)),
            .warnings = unusedSettings(settingsOf(project))};
}

TrainingJob planTrainingOn(const Project& project)
{
    const std::shared_ptr<const Run> run = project.current();
    if (!run)
        throw InputError("There is no model to train on from. Train one first.");
    if (project.design.scalesTargets() != run->design.scalesTargets())
        throw InputError("To train on, an output activation can be neither added nor removed.");
    if (run->model.isRaced() && (project.design != run->design || !isAutomatic(project.design, project.options))) {
        throw InputError(fmt::format("Run {} is a mean of networks that Lehr chose, so it can only be trained on as it "
                                     "is. To use the changed network or method, train afresh.",
                                     run->number));
    }
    Dataset dataset = datasetOfRun(project, *run);
    weighRows(dataset, run->data);
    TrainingJob job = planTraining(project, std::make_shared<const Dataset>(std::move(dataset)));
    job.earlier = run;
    job.settings.data = run->data;
    if (!job.settings.design.hidden && !run->model.isRaced())
        job.settings.design.hidden = run->model.lead().topology.hiddenWidths();

    if (project.data != run->data)
        job.warnings.push_back(keptRows("Training on", *run));
    if (!job.dataset->caveat.empty())
        job.warnings.push_back({"changed-table", job.dataset->caveat});
    if (endedInDecaySearch(*run) && !project.options.weightDecay) {
        job.warnings.push_back(
            {"provisional-decay",
             fmt::format("Run {} was stopped before its weight decay was chosen, so training goes on with "
                         "the best so far, {:.2g}. A run that starts afresh would choose it properly.",
                         run->number, run->summary.weightDecay)});
    }
    return job;
}

TrainingJob planFreeRunTraining(Project project)
{
    if (const std::shared_ptr<const Run> run = project.current()) {
        project.design = run->design;
        project.options.average = run->options.average;
        project.options.weights = run->options.weights;
        project.options.loss.reset();
        project.options.stopError.reset();
    }
    TrainingJob job = planTrainingOn(project);
    std::ignore = planFreeRunAnnealing(*job.dataset, job.earlier->model);
    job.minimisesFreeRun = true;
    return job;
}

std::shared_ptr<const Run> teacherOf(const Project& project)
{
    const auto canTeach = [](const std::shared_ptr<const Run>& run) {
        return run && isAutomatic(run->design, run->options);
    };
    const auto latest = std::ranges::find_if(project.runs.rbegin(), project.runs.rend(), canTeach);
    return canTeach(project.current()) ? project.current() : latest != project.runs.rend() ? *latest : nullptr;
}

TrainingJob planDistilling(const Project& project)
{
    const std::shared_ptr<const Run> teacher = teacherOf(project);
    if (!teacher)
        throw InputError("There is no automatic model to imitate. Train one first, without choosing the layers.");
    if (teacher->model.encoding.lookback)
        throw InputError("A model with lags cannot be imitated. Train the small network on the table itself.");
    if (project.options.stopError || project.options.loss == Loss::ErrorRate)
        throw InputError("A network that imitates a model can neither stop at an error nor minimise the error rate.");

    Project student = project;
    student.data = teacher->data;
    student.options.average = project.options.average.value_or(1);
    const std::vector<std::int8_t>& places = teacher->rows.places;
    Dataset dataset = makeDataset(student.table, student.data, encodingRules(student), student.testTable, places);
    const auto wasLearnt = [&](std::uint32_t row) { return row < places.size() && places[row] >= 0; };
    if (!startsWithRows(*student.table, teacher->rows, teacher->model.encoding)
        || (!student.testTable && std::ranges::any_of(dataset.heldOut.tableRows, wasLearnt))
        || dataset.encoding.targets.front().levels != teacher->model.encoding.targets.front().levels) {
        throw InputError(
            fmt::format("Run {} was trained on other rows than would be trained on now. Train the automatic "
                        "model again, and then imitate it.",
                        teacher->number));
    }
    dataset.isSplitInherited &= teacher->rows.isInherited || places.size() < student.table->rowCount();
    student.design.hidden = student.design.hidden.value_or(suggestHiddenLayers(dataset));
    student.options.average = project.options.average;
    TrainingJob job = planTraining(student, std::make_shared<const Dataset>(std::move(dataset)));
    job.teacher = teacher;
    if (project.data != teacher->data)
        job.warnings.push_back(keptRows("Imitating a model", *teacher));
    return job;
}

bool resumeFrom(TrainingJob& job, std::shared_ptr<const Run> checkpoint)
{
    const TrainingOptions& options = job.settings.options;
    const Run& run = *checkpoint;
    if ((!run.rows.places.empty() && run.rows != rowsOf(*job.dataset))
        || !run.model.encoding.hasSameNeurons(job.dataset->encoding) || run.design != job.settings.design
        || run.options.loss != options.loss || run.options.weightDecay != options.weightDecay
        || run.options.weights != options.weights || run.history.empty())
        return false;
    if (endedInDecaySearch(run)) {
        job.warnings.push_back({"early-checkpoint", "The checkpoint was written before the weight decay was chosen, so "
                                                    "the run starts afresh."});
        return true;
    }
    job.earlier = std::move(checkpoint);
    job.resumesEarlier = true;
    return true;
}

} // namespace lehr
