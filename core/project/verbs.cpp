#include "core/project/verbs.h"

#include "core/compute/apply_model.h"
#include "core/compute/scoring.h"
#include "core/data/exclusions.h"
#include "core/data/text.h"
#include "core/data/warnings.h"
#include "core/model/verdict.h"
#include "core/settings/setting_checks.h"
#include "core/study/comparison.h"
#include "core/study/discover/discover.h"
#include "core/study/plan_study.h"
#include "core/study/shrink.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

bool isProjectsOwn(const Project& project, const Table& table)
{
    if (project.table)
        return haveSameCells(*project.table, table);
    return project.tableLink && table.link && project.tableLink->fingerprint == table.link->fingerprint;
}

Warnings followExclusions(Project& project, const Table& table)
{
    std::string& numbers = project.data.excludedRows;
    const auto keepsItsRows = [&](const auto& run) {
        return run->data.excludedRows == numbers && startsWithRows(table, run->rows, run->model.encoding);
    };
    if (numbers.empty() || std::ranges::any_of(project.runs, keepsItsRows))
        return {};
    if (project.table) {
        const RowList before = parseRowNumbers(numbers, project.table->rowCount());
        const RowList after = followRows(before, *project.table, table);
        numbers = rowNumbersText(after);
        if (after.size() == before.size())
            return {};
        return {{"lost-exclusions", fmt::format("Of {}, {} has only {} unchanged. No other row is excluded by number.",
                                                counted(before.size(), "excluded row"), table.name, after.size())}};
    }
    return {{"lost-exclusions",
             fmt::format("{} has changed, so the rows {} may be other rows now. They are no longer excluded.",
                         table.name, inQuotes(std::exchange(numbers, {})))}};
}

/// Where nothing is held out now, or the model cannot read it, the scores stay and say that they are older.
std::shared_ptr<const Run> rescored(const Project& project, const Run& earlier)
{
    constexpr const char* code = "earlier-scores";
    auto run = std::make_shared<Run>(earlier);
    TrainingSummary& summary = run->summary;
    std::erase_if(summary.warnings, [&](const Warning& warning) { return warning.code == code; });
    std::string cause;
    try {
        if (const Dataset dataset = datasetOfRun(project, *run); dataset.heldOut.rowCount() > 0) {
            summary.scores = score(run->model, dataset);
            summary.baselines = scoreBaselines(dataset);
            summary.freeRun = scoreFreeRun(run->model, dataset);
            return run;
        }
    } catch (const InputError& error) {
        cause = fmt::format(" {}", error.what());
    }
    if (summary.scores.heldOut)
        summary.warnings.push_back(
            {code, "The held-out scores were measured on other rows than are held out now." + cause});
    return run;
}

/// Its inputs are a history, which nobody can choose value by value.
Model modelToSearch(const Project& project)
{
    if (modelOf(project)->model.encoding.lookback)
        throw InputError(
            "A model with lags has no best inputs. To try a course of the inputs, predict it with a free run.");
    return modelWithDomain(project, *modelOf(project));
}

/// A setting is unused if no entry uses it.
void addUnusedSettings(Study& study, const Project& project)
{
    Warnings unused = unusedSettings(settingsOf(project));
    for (const StudyEntry& entry : study.entries) {
        const Warnings own = unusedSettings({project.data, entry.design, entry.options});
        std::erase_if(unused, [&](const Warning& warning) { return std::ranges::count(own, warning) == 0; });
    }
    addWarnings(study.warnings, unused);
}

} // namespace

void changeSettings(Project& project, std::span<const GivenSetting> given)
{
    RunSettings settings = settingsOf(project);
    applySettings(settings, given, project.table.get());
    if (settings.reading != ReadingOptions())
        throw InputError("A setting for reading a file comes too late for a table that has been read.");
    validate(settings.options);
    useSettings(project, settings);
    if (std::ranges::count(given, "unit", &GivenSetting::name) > 0)
        relabelRuns(project);
    if (std::ranges::count(given, "holdout", &GivenSetting::name) > 0 && (project.testTable || project.testTableLink))
        useTestTable(project, nullptr);
}

void applyRemedy(Project& project, const Remedy& remedy)
{
    GivenSetting given{remedy.setting, {}};
    if (remedy.setting == "keep" || remedy.setting == "ignore")
        given.texts = textsOf(*findSetting(remedy.setting), settingsOf(project));
    given.texts.push_back(remedy.value.empty() ? "on" : remedy.value);
    changeSettings(project, {&given, 1});
}

Warnings replaceTable(Project& project, std::shared_ptr<const Table> table)
{
    const bool hasChanged = !isProjectsOwn(project, *table);
    Warnings warnings = hasChanged ? followExclusions(project, *table) : Warnings();
    for (std::shared_ptr<const Study>* study : {&project.comparison, &project.sizeSearch}) {
        if (!*study || !hasChanged)
            continue;
        auto marked = std::make_shared<Study>(**study);
        addWarnings(marked->warnings, {{"earlier-table", "These results were measured on an earlier table."}});
        *study = std::move(marked);
    }
    project.table = std::move(table);
    project.tableLink.reset();
    return warnings;
}

void useTestTable(Project& project, std::shared_ptr<const Table> table)
{
    project.testTable = std::move(table);
    project.testTableLink.reset();
    for (std::shared_ptr<const Run>& run : project.runs)
        run = project.table ? rescored(project, *run) : run;
}

std::shared_ptr<const Run> train(Project& project, const TrainingJob& job, const TrainingHooks& hooks)
{
    Run run = job.run(hooks);
    if (!hasTrained(run))
        return std::make_shared<const Run>(std::move(run));
    useSettings(project, job.settings);
    addRun(project, std::move(run));
    if (project.current() != project.runs.back()) // The next run must not start from what failed.
        useSettings(project, settingsOf(*project.current()));
    return project.runs.back();
}

Study compare(const Project& project, EarlierRuns earlier, const StudyHooks& hooks)
{
    Study planned = planComparison(project, earlier == EarlierRuns::Discard ? nullptr : project.comparison.get());
    if (earlier == EarlierRuns::Require && planned.endedTrials() == 0) {
        throw InputError(
            project.comparison
                ? "The stored comparison was run on other rows, or with other settings, so it cannot be extended."
                : "The project holds no comparison to extend.");
    }
    if (earlier == EarlierRuns::Require)
        checkKeepsParts(planned, *project.comparison);
    addUnusedSettings(planned, project);
    return runComparison(project, std::move(planned), hooks);
}

Study planStudyOf(const Project& project)
{
    Study planned = planComparison(project, nullptr);
    addUnusedSettings(planned, project);
    return planned;
}

Study discover(Project project, double seconds, const std::vector<std::string>& rivals, const StudyHooks& hooks)
{
    project.study.subject = Subject::Activations;
    project.study.activations = rivals;
    if (!project.data.increasing.empty() || !project.data.decreasing.empty())
        throw InputError(
            "The search tries activations of any shape, so it cannot keep to increasing or decreasing inputs.");
    std::ignore = planComparison(project, nullptr); // Its faults are better found before the search.
    const Project first = partsOf(project).front().project;
    const Discovery found = searchActivations(first, studyDataset(first), seconds, hooks);
    for (const Find& finalist : found.finalists)
        addEntries(project.study, finalist.activation);
    if (found.finalists.empty() && !hooks.stop.stop_requested())
        throw InputError(fmt::format(
            "In {:g} s the search could not try any activation on this network. Give it more time.", seconds));
    Study planned = planComparison(project, nullptr);
    planned.discovery = found;
    for (Study& part : planned.further)
        part.discovery = found;
    addUnusedSettings(planned, project);
    return runComparison(project, std::move(planned), hooks);
}

Study shrink(Project project, bool staysWithinDesign, const StudyHooks& hooks)
{
    const Dataset dataset = studyDataset(project);
    if (!staysWithinDesign)
        project.design.hidden = generousHiddenLayers(project.design, dataset);
    Study study = shrinkNetwork(project, dataset, hooks);
    addUnusedSettings(study, project);
    return study;
}

std::shared_ptr<const Run> modelOf(const Project& project, std::string_view name)
{
    if (!project.current())
        throw InputError(fmt::format("{} holds no trained model yet. Train it first.", name));
    return project.current();
}

bool needsTable(const Project& project, const PredictionRequest& request)
{
    return request.measuresDistances || (request.flagsOutside && !modelOf(project)->model.domain);
}

Predictions predict(const Project& project, const Table& table, const PredictionRequest& request,
                    const std::stop_token& stop)
{
    const Run& run = *modelOf(project);
    if (request.runsFreely)
        checkCanRunFreely(run.model);
    if (request.runsFreely && (request.interval || request.flagsOutside || request.measuresDistances))
        throw InputError(
            "Intervals, distances and the outside flag hold for one step at a time, and not for a free run.");
    if (!needsTable(project, request))
        return applyModel(run.model, table, request);
    const Model model = modelWithDomain(project, run);
    const Dataset trainedOn = restoreDataset(run.rows, model.encoding, project.table, nullptr);
    Predictions predictions = applyModel(model, table, request, &trainedOn, stop);
    if (!trainedOn.caveat.empty())
        predictions.warnings.push_back({"changed-table", trainedOn.caveat});
    return predictions;
}

Model modelWithDomain(const Project& project, const Run& run)
{
    Model model = run.model;
    if (!model.domain && !project.table)
        throw InputError("This model does not record where its training rows lie, and the project lacks its table.");
    if (!model.domain)
        model.domain = describeDomain(restoreDataset(run.rows, model.encoding, project.table, nullptr));
    return model;
}

std::shared_ptr<const Run> withThreshold(const Project& project, std::optional<double> threshold)
{
    auto run = std::make_shared<Run>(*modelOf(project));
    if (run->model.encoding.targets.front().levelCount() != 2)
        throw InputError("Only a model of two classes has a threshold.");
    if (threshold && (std::isnan(*threshold) || *threshold <= 0 || *threshold >= 1))
        throw InputError(fmt::format("The threshold is {}; it must lie between 0 and 1.", *threshold));
    run->model.threshold = threshold;
    if (project.table)
        run->summary.scores = score(run->model, datasetOfRun(project, *run));
    return run;
}

Optimum optimise(const Project& project, const SearchRequest& request, const std::stop_token& stop)
{
    return findOptimum(modelToSearch(project), request, stop);
}

Suggestions suggest(const Project& project, const SearchRequest& request, int count, const std::stop_token& stop)
{
    return suggestRows(modelToSearch(project), *project.table, request, count, stop);
}

Export exportModel(const Project& project, const ExportOptions& options)
{
    const Run& run = *modelOf(project);
    ExportContext context = contextOf(run);
    if (options.format == ExportFormat::CInt && project.table)
        context.dataset = std::make_shared<const Dataset>(datasetOfRun(project, run));
    return exportModel(run.model, options, context);
}

} // namespace lehr
