#include "app/cli/interruption.h"
#include "app/cli/study_command.h"
#include "app/cli/text_table.h"
#include "core/project/verbs.h"
#include "core/study/plan_study.h"
#include "core/study/study_text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

/// The subject is the option that is repeated. With none, a project's own entries stand.
void readEntries(Project& project, const Arguments& arguments)
{
    std::vector<std::string> texts =
        arguments.find("--original-seven") ? originalActivations() : std::vector<std::string>();
    if (const Argument* activations = arguments.find("--activation")) {
        for (const std::string& text : activations->values)
            std::ranges::copy(parseEntries(Subject::Activations, text), std::back_inserter(texts));
        project.design.activations = {texts.front()};
    }
    Subject subject = Subject::Activations;
    for (const auto& [name, varied] : {std::pair{"--hidden", Subject::Topologies}, {"--trainer", Subject::Trainers}}) {
        const Argument* argument = arguments.find(name);
        if (!argument || argument->values.size() < 2)
            continue;
        if (texts.size() > 1)
            throw InputError("A study varies one thing. Repeat only one of --activation, --hidden and --trainer.");
        subject = varied;
        texts = argument->values;
    }
    if (texts.empty())
        return;
    project.study.subject = subject;
    project.study.entries().clear();
    for (const std::string& text : texts)
        addEntries(project.study, text);
}

std::string rankingText(const Study& study, const std::vector<EntryStanding>& ranking)
{
    const auto brief = [](double value) { return std::isfinite(value) ? fmt::format("{:.3g}", value) : "-"; };
    TextTable table{{"#", "Entry", "Median", "Low", "High", "Held out", "Tied with", "Seconds", "Cost", "Moves",
                     "Decay", "Failed"}};
    std::string failures;
    for (const EntryStanding& standing : ranking) {
        const StudyEntry& entry = study.entries[standing.entry];
        table.push_back({std::to_string(table.size()), entry.name, brief(standing.validation.median),
                         brief(standing.validation.low), brief(standing.validation.high),
                         brief(standing.heldOut.median), placesText(standing.tiedWith), brief(standing.seconds),
                         std::to_string(entry.cost.operations), entry.moves, brief(standing.weightDecay),
                         std::to_string(standing.failed)});
        if (standing.failed > 0)
            failures += fmt::format("{} failed: {}\n", entry.name, standing.failure);
    }
    return fmt::format("Validation {}; {}; {} of {} runs in {:.3g} s\n\n{}\n{}{}\n", errorName(study), rulesText(study),
                       study.endedTrials(), study.plannedTrials(), study.seconds, aligned(table), failures,
                       comparisonVerdict(study, ranking));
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
        entry.update({{"median", standing.validation.median},
                      {"low", standing.validation.low},
                      {"high", standing.validation.high},
                      {"holdout", standing.heldOut.median},
                      {"failed", standing.failed},
                      {"tied_with", tied}});
        json["ranking"].push_back(entry);
    }
    return json;
}

ExitStatus runCompare(const Arguments& arguments, Console& console)
{
    StudyRequest request = requestedStudy(arguments, console, false);
    Project& project = request.project;
    const Interruption interruption;
    if (!request.isReportOnly) {
        readEntries(project, arguments);
        if (const Argument* seeds = arguments.find("--seeds"))
            project.study.seeds = seeds->number<int>();
        const Dataset dataset = datasetOf(project);
        console.warn(dataset.warnings);
        project.comparison = std::make_shared<const Study>(compare(project, dataset, studyHooks(interruption.token())));
    }
    const Study& study = *project.comparison;
    const std::vector<EntryStanding> ranking = rankEntries(study);
    if (!finishStudy(arguments, console, request, &study.entries[ranking.front().entry], false,
                     rankingText(study, ranking), rankingJson(study, ranking)))
        return ExitStatus::Failed;
    if (interruption.token().stop_requested())
        return ExitStatus::Interrupted;
    finishKernels(interruption.token());
    return ranking.front().succeeded > 0 ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace

Command compareCommand()
{
    return {"compare",
            "Rank activations, network sizes or training methods under the same rules. Ctrl-C keeps what has finished.",
            {"compare measurements.csv --activation tanh --activation 'sin(k*x) for k in 1, 2, 4' --chart race.png",
             "compare --example sqrt --original-seven --steps 2000 -o race.lehr",
             "compare measurements.csv --hidden 8 --hidden 16,16 --time 2",
             "compare race.lehr --chart energy=energy.svg"},
            studyOptions({"The study (repeat --activation, --hidden or --trainer to give its entries)",
                          {{"--original-seven", "", "The activations of FastSimpleNeuralNetworkTrainer"},
                           {"--seeds", "N", "Runs an entry, each with its own split. Default: 5"}}},
                         false),
            runCompare};
}

} // namespace lehr::cli
