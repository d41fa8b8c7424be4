// Runs and studies.
#include "app/python/binding.h"
#include "app/results/study_json.h"
#include "core/data/warnings.h"
#include "core/model/names.h"
#include "core/model/verdict.h"
#include "core/settings/setting_checks.h"
#include "core/study/plan_study.h"
#include "core/study/ranking.h"
#include "core/study/shrink.h"
#include "core/study/single_trials.h"

#include <lehr/error.h>

namespace lehr::python {
namespace {

using Place = std::tuple<std::size_t, std::size_t, int>;

std::vector<GivenSetting> settingsIn(const GivenTexts& texts)
{
    std::vector<GivenSetting> given;
    given.reserve(texts.size());
    for (const auto& [name, values] : texts)
        given.push_back({name, values});
    return given;
}

HeldProject projectOn(const Table& table, const GivenTexts& settings)
{
    Project project{.table = std::make_shared<const Table>(table)};
    changeSettings(project, settingsIn(settings));
    return HeldProject(std::move(project));
}

HeldProject trainAfresh(const HeldProject& held, Watch& watch)
{
    Project project = held.project;
    TrainingJob job = planTraining(project);
    addWarnings(job.warnings, job.dataset->warnings);
    const auto report = [&](const Progress& progress) {
        const HistoryPoint& point = progress.point;
        watch.report({{"fraction", progress.fraction},
                      {"seconds", point.seconds},
                      {"round", point.round},
                      {"energy", point.energy},
                      {"temperature", point.temperature}});
    };
    train(project, job, {.onProgress = report, .stop = watch.token()});
    return HeldProject(std::move(project));
}

/// `rules` has the keywords of lehr.compare() or lehr.shrink() that are no settings.
HeldProject withStudyRules(const HeldProject& held, const std::string& rulesText)
{
    const Json rules = Json::parse(rulesText);
    Project project = held.project;
    StudySettings& study =
        project.study = {.seeds = rules.value("seeds", StudySettings().seeds),
                         .metric = parseName<ErrorMetric>(rules.value("metric", "rmse"), "The metric"),
                         .seconds = project.options.seconds,
                         .rounds = project.options.rounds};
    const auto read = [&]<typename Value>(const char* key, std::optional<Value>& value) {
        if (rules.contains(key))
            value = rules[key].template get<Value>();
    };
    read("steps", study.steps);
    read("tolerance", study.tolerance);
    read("flash", study.flashBudget);
    read("cycles", study.cycleBudget);
    if ((study.steps && (study.seconds || study.rounds)) || (study.seconds && study.rounds))
        throw InputError("A study has one budget. Give one of steps, time and rounds.");
    if (rules.contains("chip"))
        study.chip = parseName<Chip>(rules["chip"].get<std::string>(), "The chip");
    for (const auto& [target, error] : rules.value("tolerances", std::map<std::string, double>()))
        study.targetTolerances.push_back({target, error});
    for (const auto& [key, subject] : {std::pair{"trainers", Subject::Trainers},
                                       {"topologies", Subject::Topologies},
                                       {"activations", Subject::Activations}}) {
        if (!rules.contains(key))
            continue;
        if (study.subject == Subject::Trainers)
            throw InputError(
                "Trainers are compared on one network. Give either trainers, or activations and topologies.");
        if (study.subject == Subject::Topologies)
            study.crossedTopologies = study.topologies;
        study.subject = subject;
        study.entries().clear();
        for (const std::string& text : rules[key].get<Texts>())
            addEntries(study, text);
    }
    return HeldProject(std::move(project));
}

StudyHooks hooksOf(Watch& watch)
{
    const auto report = [&watch](const Study& study) {
        watch.report({{"fraction", static_cast<double>(study.endedTrials())
                                       / static_cast<double>(std::max<std::size_t>(study.plannedTrials(), 1))},
                      {"seconds", study.seconds},
                      {"round", study.endedTrials()}});
    };
    return {.onProgress = report, .stop = watch.token()};
}

/// The study's chosen entry becomes the model.
HeldProject withStudy(Project project, std::shared_ptr<const Study> Project::* slot, Study study)
{
    const Study& kept = *(project.*slot = std::make_shared<const Study>(std::move(study)));
    if (const StudyEntry* best = slot == &Project::comparison ? bestEntry(kept) : chosenSize(kept); best && best->run)
        adoptEntry(project, *best);
    if (slot == &Project::sizeSearch)
        project.study = {};
    return HeldProject(std::move(project));
}

TrialPlace placeOf(const Place& place)
{
    return {std::get<0>(place), std::get<1>(place), std::get<2>(place)};
}

HeldProject withTrials(const HeldProject& planned, const std::vector<std::pair<Place, const HeldProject*>>& results,
                       double seconds)
{
    Study study = *planned.project.comparison;
    for (const auto& [place, result] : results)
        addSingleTrial(study, placeOf(place), *result->project.comparison);
    study.seconds = seconds;
    return withStudy(planned.project, &Project::comparison, std::move(study));
}

std::optional<std::string> studyText(const std::shared_ptr<const Study>& study, Json (*describe)(const Study&))
{
    return study ? std::optional(withWarnings(describe(*study), study->warnings)) : std::nullopt;
}

} // namespace

void bindTraining(nb::module_& module, nb::class_<HeldProject>& project)
{
    module.def("project_on", projectOn, WithoutLock());
    project.def("train", trainAfresh, WithoutLock());
    project.def("with_study_rules", withStudyRules);
    project.def(
        "compare",
        [](const HeldProject& held, std::optional<double> searchSeconds, const Texts& rivals, Watch& watch) {
            return withStudy(held.project, &Project::comparison,
                             searchSeconds ? discover(held.project, *searchSeconds, rivals, hooksOf(watch))
                                           : compare(held.project, EarlierRuns::Discard, hooksOf(watch)));
        },
        nb::arg("search_seconds").none(), nb::arg("rivals"), nb::arg("watch"), WithoutLock());
    project.def(
        "shrink",
        [](const HeldProject& held, Watch& watch) {
            return withStudy(held.project, &Project::sizeSearch,
                             shrink(held.project, held.project.design.hidden.has_value(), hooksOf(watch)));
        },
        WithoutLock());
    project.def("comparison",
                [](const HeldProject& held) { return studyText(held.project.comparison, comparisonJson); });
    project.def("size_search",
                [](const HeldProject& held) { return studyText(held.project.sizeSearch, sizeSearchJson); });

    project.def(
        "plan_comparison",
        [](const HeldProject& held) {
            return withStudy(held.project, &Project::comparison, planStudyOf(held.project));
        },
        WithoutLock());
    project.def("trials", [](const HeldProject& held) {
        std::vector<Place> places;
        std::ranges::transform(trialsOf(*held.project.comparison), std::back_inserter(places),
                               [](const TrialPlace& place) { return Place(place.part, place.entry, place.seed); });
        return places;
    });
    project.def(
        "run_trial",
        [](const HeldProject& held, const Place& place) {
            return HeldProject({.comparison = std::make_shared<const Study>(
                                    runSingleTrial(held.project, *held.project.comparison, placeOf(place)))});
        },
        WithoutLock());
    project.def("with_trials", withTrials);
}

} // namespace lehr::python
