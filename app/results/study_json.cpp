#include "app/results/study_json.h"

#include "core/model/names.h"
#include "core/study/ranking.h"
#include "core/study/shrink.h"
#include "core/study/study_csv.h"
#include "core/study/study_text.h"

namespace lehr {
namespace {

Json studyJson(const Study& study)
{
    return {{"outcome", study.endedTrials() < study.plannedTrials() ? "stopped" : "finished"},
            {"metric", study.task == Task::Classification ? "error-rate" : nameOf(study.settings.metric)},
            {"budget", {{budgetUnit(study), budgetAmount(study)}}},
            {"seconds", study.seconds}};
}

Json entryJson(const StudyEntry& entry)
{
    Json seeds = Json::array();
    for (const Trial& trial : entry.trials) {
        seeds.push_back({{"seed", seedOf(entry, trial)},
                         {"train", trial.trainingError},
                         {"validation", trial.validationError},
                         {"holdout", trial.heldOutError},
                         {"seconds", trial.seconds},
                         {"weight_decay", trial.weightDecay},
                         {"device", trial.device},
                         {"failure", trial.failure.empty() ? Json() : Json(trial.failure)}});
    }
    const std::vector<std::string>& activations = entry.design.activations;
    return {{"name", entry.name},
            {"activation", activations.empty() ? defaultActivation : activations.front()},
            {"hidden", entry.design.hidden.value_or(std::vector<int>())},
            {"trainer", nameOf(entry.options.trainer)},
            {"moves", entry.moves},
            {"weights", entry.cost.weights},
            {"bytes", entry.cost.bytes},
            {"multiply_adds", entry.cost.multiplyAdds},
            {"operations", entry.cost.operations},
            {"seeds", seeds}};
}

Json rankingJson(const Study& study, const std::vector<EntryStanding>& ranking)
{
    Json json = studyJson(study);
    json["verdict"] = comparisonVerdict(study, ranking);
    for (const EntryStanding& standing : ranking) {
        Json tied = Json::array();
        for (const int place : standing.tiedWith)
            tied.push_back(study.entries[ranking[place].entry].name);
        Json entry = entryJson(study.entries[standing.entry]);
        entry.update(
            {{"median", standing.validation.median},
             {"low", standing.validation.low},
             {"high", standing.validation.high},
             {"holdout", standing.heldOut.median},
             {"failed", standing.failed},
             {"tied_with", tied},
             {"interval", {standing.interval.low, standing.interval.high}},
             {"discovered", study.discovery && study.discovery->hasFound(study.entries[standing.entry].name)}});
        json["ranking"].push_back(entry);
    }
    return json;
}

Json sizeJson(const Study& study, const StudyEntry& entry)
{
    Json json = entryJson(entry);
    json.update({{"validation", validationErrorOf(entry)},
                 {"validation_bound", errorBoundOf(entry)},
                 {"holdout", heldOutErrorOf(entry)},
                 {"weight_format", nameOf(entry.options.weights)},
                 {"met", entry.run && meetsGoals(study, entry)}});
    if (entry.run)
        json.update({{"hidden", entry.run->model.lead().topology.hiddenWidths()},
                     {"inputs", featureNames(entry.run->model.encoding.inputs)}});
    if (entry.cost.chip)
        json.update(chipCostJson(*entry.cost.chip));
    return json;
}

} // namespace

Json comparisonJson(const Study& study)
{
    Json json = rankingJson(study, rankEntries(study));
    for (std::size_t index = 0; !study.further.empty() && index < study.partCount(); ++index) {
        const Study& part = study.part(index);
        json["parts"].push_back({{"on", part.label}, {"ranking", rankingJson(part, rankEntries(part))["ranking"]}});
    }
    for (const auto& [name, rank] : meanRanks(study))
        json["mean_ranks"].push_back({{"name", name}, {"rank", rank}});
    if (const auto& found = study.discovery) {
        json["search"] = {{"candidates", found->candidates}, {"seconds", found->seconds}};
        for (const Find& find : found->front)
            json["search"]["front"].push_back(
                {{"activation", find.activation}, {"error", find.error}, {"operations", find.operations}});
    }
    return json;
}

Json sizeSearchJson(const Study& study)
{
    const StudyEntry* chosen = chosenSize(study);
    Json json = studyJson(study);
    json.update({{"tolerance", toleranceOf(study)},
                 {"met", chosen && meetsGoals(study, *chosen)},
                 {"verdict", shrinkVerdict(study)},
                 {"chosen", chosen ? sizeJson(study, *chosen) : Json()},
                 {"sizes", Json::array()}});
    for (const StudyEntry& entry : study.entries)
        json["sizes"].push_back(sizeJson(study, entry));
    return json;
}

} // namespace lehr
