#include "app/cli/files.h"
#include "app/cli/interruption.h"
#include "app/cli/study_command.h"
#include "app/cli/text_table.h"
#include "app/results/study_json.h"
#include "core/project/verbs.h"
#include "core/study/plan_study.h"
#include "core/study/ranking_table.h"
#include "core/study/study_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

/// The subject is the option that is repeated; activations are crossed with any topologies. With none, or with
/// --extend, a project's own entries stand.
void readEntries(Project& project, const Arguments& arguments)
{
    StudySettings& study = project.study;
    const auto valuesOf = [&](const char* name) {
        return arguments.find(name) ? arguments.at(name).values : std::vector<std::string>();
    };
    std::vector<std::string> activations =
        arguments.find("--original-seven") ? originalActivations() : std::vector<std::string>();
    for (const std::string& text : valuesOf("--activation"))
        std::ranges::copy(parseEntries(Subject::Activations, text), std::back_inserter(activations));
    if (!activations.empty())
        project.design.activations = {activations.front()};
    const std::vector<std::string> topologies = valuesOf("--hidden");
    const std::vector<std::string> trainers = valuesOf("--trainer");
    const bool extends = arguments.find("--extend") != nullptr;
    const bool variesActivations =
        activations.size() > 1 || arguments.find("--discover") || arguments.find("--also-on");
    if (trainers.size() > 1 && (variesActivations || topologies.size() > 1))
        throw InputError(
            "Trainers are compared on one network. Repeat either --trainer, or --activation and --hidden.");
    if (!extends && (variesActivations || !activations.empty() || topologies.size() > 1 || trainers.size() > 1))
        study.subject = trainers.size() > 1                           ? Subject::Trainers
                        : topologies.size() > 1 && !variesActivations ? Subject::Topologies
                                                                      : Subject::Activations;

    const auto& texts = study.subject == Subject::Activations  ? activations
                        : study.subject == Subject::Topologies ? topologies
                                                               : trainers;
    if (!extends && (!texts.empty() || arguments.find("--discover")))
        study.entries().clear();
    for (const std::string& text : texts)
        addEntries(study, text);
    if (study.subject != Subject::Activations || topologies.empty())
        return;
    StudySettings crossed{.subject = Subject::Topologies,
                          .topologies = extends ? study.crossedTopologies : std::vector<std::string>()};
    for (const std::string& text : topologies)
        addEntries(crossed, text);
    study.crossedTopologies = crossed.topologies.size() > 1 ? crossed.topologies : std::vector<std::string>();
}

Study requestedComparison(Project& project, const Arguments& arguments, Console& console, const StudyHooks& hooks)
{
    const bool extends = arguments.find("--extend") != nullptr;
    readEntries(project, arguments);
    if (const Argument* seeds = arguments.find("--seeds"))
        project.study.seeds = seeds->number<int>();
    console.warn(datasetOf(project).warnings);
    for (const std::string& file :
         arguments.find("--also-on") ? arguments.at("--also-on").values : std::vector<std::string>())
        project.studyTables.push_back(
            std::make_shared<const Table>(readTableArgument({"--also-on", {file}}, arguments, console).table));
    if (const Argument* search = arguments.find("--discover")) {
        if (extends)
            throw InputError("A search starts a new comparison, so give either --discover or --extend.");
        return discover(project, search->number<double>(), project.study.activations, hooks);
    }
    return compare(project, extends ? EarlierRuns::Require : EarlierRuns::Discard, hooks);
}

std::string discoveryText(const Discovery& found)
{
    TextTable table{{"Operations", "Error", "Activation"}};
    for (const Find& find : found.front)
        table.push_back({std::to_string(find.operations), threeDigits(find.error), find.activation});
    return fmt::format("The search tried {} activations in {:.3g} s. Nothing cheaper beat these:\n\n{}\n",
                       found.candidates, found.seconds, aligned(table));
}

std::string rankingText(const Study& study, const std::vector<EntryStanding>& ranking)
{
    TextTable table{{"#", "Entry", "Median", "Low", "High", "95% interval", "Held out", "Tied with", "Seconds", "Cost",
                     "Moves", "Decay", "Failed"}};
    std::string failures;
    for (const EntryStanding& standing : ranking) {
        const StudyEntry& entry = study.entries[standing.entry];
        table.push_back({std::to_string(table.size()), entry.name, threeDigits(standing.validation.median),
                         threeDigits(standing.validation.low), threeDigits(standing.validation.high),
                         intervalText(standing.interval), threeDigits(standing.heldOut.median),
                         placesText(standing.tiedWith), threeDigits(standing.seconds),
                         std::to_string(entry.cost.operations), entry.moves, threeDigits(standing.weightDecay),
                         std::to_string(standing.failed)});
        if (standing.failed > 0)
            failures += fmt::format("{} failed: {}\n", entry.name, standing.failure);
    }
    const std::string overall = meanRankVerdict(study);
    return fmt::format("{}Validation {}; {}; {} of {} runs in {:.3g} s\n\n{}\n{}{}\n",
                       study.discovery ? discoveryText(*study.discovery) : "", errorName(study), rulesText(study),
                       study.endedTrials(), study.plannedTrials(), study.seconds,
                       aligned(overall.empty() ? table : rankingCells(study)), failures,
                       overall.empty() ? comparisonVerdict(study, ranking) : overall);
}

ExitStatus runCompare(const Arguments& arguments, Console& console)
{
    StudyRequest request = requestedStudy(arguments, console, false);
    Project& project = request.project;
    const Interruption interruption;
    if (!request.isReportOnly) {
        project.comparison = std::make_shared<const Study>(
            requestedComparison(project, arguments, console, studyHooks(interruption.token())));
        project.study.activations = project.comparison->settings.activations;
    }
    const Study& study = *project.comparison;
    const std::vector<EntryStanding> ranking = rankEntries(study);

    if (!finishStudy(arguments, console, request, bestEntry(study), false, rankingText(study, ranking),
                     comparisonJson(study)))
        return ExitStatus::Failed;
    if (interruption.token().stop_requested())
        return ExitStatus::Interrupted;
    finishKernels(interruption.token());
    return ranking.front().succeeded > 0 ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace

Command compareCommand()
{
    return {
        "compare",
        "Rank activations, network sizes or training methods under the same rules. Ctrl-C keeps what has finished.",
        {"compare measurements.csv --activation tanh --activation 'sin(k*x) for k in 1, 2, 4' --chart race.png",
         "compare --example sqrt --original-seven --steps 2000 -o race.lehr",
         "compare measurements.csv --hidden 8 --hidden 16,16 --time 2",
         "compare measurements.csv --hidden 3 --discover 60",
         "compare race.lehr --extend --activation gelu --seeds 10 -o race.lehr",
         "compare race.lehr --chart energy=energy.svg"},
        studyOptions({"The study (repeat --activation, --hidden or --trainer to give its entries)",
                      {{"--original-seven", "", "The activations of FastSimpleNeuralNetworkTrainer"},
                       {"--seeds", "N", "How often each entry is trained, each time with its own split. Default: 5"},
                       {"--discover", "SECONDS",
                        "Search for an activation for this long, then compare the best with the presets"},
                       {"--extend", "", "Add entries or seeds to the project's comparison, and run only what is new"},
                       {"--also-on", "TABLE", "Compare the activations on this table too, and give their mean rank",
                        Presence::Repeated}}},
                     false),
        runCompare};
}

} // namespace lehr::cli
