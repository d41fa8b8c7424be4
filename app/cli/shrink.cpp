#include "core/study/shrink.h"

#include "app/cli/interruption.h"
#include "app/cli/study_command.h"
#include "app/cli/text_table.h"
#include "core/project/verbs.h"
#include "core/study/study_text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

void readTolerance(StudySettings& settings, const Argument& argument)
{
    constexpr std::string_view expected = "a number, or COL=E,... for several targets";
    if (argument.text().find('=') == std::string::npos) {
        settings.tolerance = argument.numberIn<double>(argument.text(), expected);
        return;
    }
    std::string name; // It may itself hold commas.
    for (const std::string_view part : splitAtCommas(argument.text())) {
        const std::size_t sign = part.rfind('=');
        name += part.substr(0, sign);
        if (sign == std::string_view::npos)
            name += ',';
        else
            settings.targetTolerances.push_back(
                {std::exchange(name, {}), argument.numberIn<double>(part.substr(sign + 1), expected)});
    }
    if (!name.empty())
        argument.reject(expected);
}

std::string sizesText(const Study& study)
{
    TextTable table{{"Hidden", "Weights", "Bytes", "Multiply-adds", "Validation", "Held out", ""}};
    for (const StudyEntry& entry : study.entries) {
        const Trial trial = entry.trials.empty() ? Trial() : entry.trials.front();
        table.push_back({entry.name, std::to_string(entry.cost.weights), std::to_string(entry.cost.bytes),
                         std::to_string(entry.cost.multiplyAdds), numberCell(trial.validationError),
                         numberCell(trial.heldOutError), meetsTolerance(study, entry) ? "meets it" : trial.failure});
    }
    return fmt::format("{}\n{}\n", aligned(table), shrinkVerdict(study));
}

Json sizeJson(const Study& study, const StudyEntry& entry)
{
    Json json = entryJson(entry);
    json.update({{"validation", validationErrorOf(entry)}, {"met", meetsTolerance(study, entry)}});
    return json;
}

ExitStatus runShrink(const Arguments& arguments, Console& console)
{
    StudyRequest request = requestedStudy(arguments, console, true);
    Project& project = request.project;
    const Interruption interruption;
    if (!request.isReportOnly) {
        Project search = project;
        readTolerance(search.study, arguments.at("--tolerance"));
        const Dataset dataset = datasetOf(project);
        console.warn(dataset.warnings);
        project.sizeSearch = std::make_shared<const Study>(
            shrink(search, arguments.find("--hidden") != nullptr, studyHooks(interruption.token())));
    }
    const Study& study = *project.sizeSearch;
    const StudyEntry* chosen = chosenSize(study);
    project.study = project.comparison ? project.comparison->settings : StudySettings();

    Json json = studyJson(study);
    json.update({{"tolerance", toleranceOf(study)},
                 {"met", chosen && meetsTolerance(study, *chosen)},
                 {"verdict", shrinkVerdict(study)},
                 {"chosen", chosen ? sizeJson(study, *chosen) : Json()},
                 {"sizes", Json::array()}});
    for (const StudyEntry& entry : study.entries)
        json["sizes"].push_back(sizeJson(study, entry));
    const bool wasStopped = interruption.token().stop_requested();
    if (wasStopped)
        json["outcome"] = "stopped";
    if (!finishStudy(arguments, console, request, chosen, true, sizesText(study), json))
        return ExitStatus::Failed;
    if (!wasStopped)
        finishKernels({});
    return wasStopped ? ExitStatus::Interrupted : chosen ? ExitStatus::Done : ExitStatus::Failed;
}

} // namespace

Command shrinkCommand()
{
    return {"shrink",
            "Find the smallest network whose validation error meets a tolerance.",
            {"shrink measurements.csv --tolerance 0.5 --chart sizes.png -o small.lehr",
             "shrink --example sqrt --metric max --tolerance 0.02 --regularise off -o small.lehr",
             "shrink small.lehr --pick 4,4 -o other.lehr"},
            studyOptions({"The search (--hidden is the largest network to try)",
                          {{"--tolerance", "E|COL=E,...", "The validation error that is good enough"}}},
                         true),
            runShrink};
}

} // namespace lehr::cli
