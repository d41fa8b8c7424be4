#include "core/study/shrink.h"

#include "app/cli/files.h"
#include "app/cli/interruption.h"
#include "app/cli/report.h"
#include "app/cli/study_command.h"
#include "app/cli/text_table.h"
#include "app/results/study_json.h"
#include "core/model/names.h"
#include "core/project/verbs.h"
#include "core/study/study_text.h"

#include <fmt/format.h>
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

void readGoals(StudySettings& settings, const Arguments& arguments)
{
    if (const Argument* tolerance = arguments.find("--tolerance"))
        readTolerance(settings, *tolerance);
    else if (!arguments.find("--flash") && !arguments.find("--cycles"))
        throw InputError("shrink needs --tolerance, or --chip with a budget: --flash or --cycles.");
    settings.chip = requestedChip(arguments);
    if (const Argument* flash = arguments.find("--flash"))
        settings.flashBudget = flash->number<std::uint64_t>();
    if (const Argument* cycles = arguments.find("--cycles"))
        settings.cycleBudget = cycles->number<std::uint64_t>();
}

std::string sizesText(const Study& study)
{
    const bool hasChip = study.settings.chip.has_value();
    TextTable table{{"Hidden", "Weights", hasChip ? "Flash" : "Bytes", hasChip ? "Cycles" : "Multiply-adds",
                     "Validation", "With margin", "Held out", ""}};
    for (const StudyEntry& entry : study.entries) {
        const InferenceCost& cost = entry.cost;
        const auto count = [&](std::size_t number) { return hasChip && !cost.chip ? "" : std::to_string(number); };
        table.push_back({sizeLabel(study, entry), std::to_string(cost.weights),
                         count(cost.chip ? cost.chip->flashBytes : cost.bytes),
                         count(cost.chip ? cost.chip->cycles : cost.multiplyAdds), numberCell(validationErrorOf(entry)),
                         numberCell(errorBoundOf(entry)), numberCell(heldOutErrorOf(entry)),
                         !entry.run                     ? entry.trials.front().failure
                         : !keepsToBudget(study, entry) ? "over budget"
                         : meetsTolerance(study, entry) ? "meets it"
                                                        : ""});
    }
    return fmt::format("{}\n{}\n", aligned(table), shrinkVerdict(study));
}

ExitStatus runShrink(const Arguments& arguments, Console& console)
{
    StudyRequest request = requestedStudy(arguments, console, true);
    Project& project = request.project;
    const Interruption interruption;
    if (!request.isReportOnly) {
        Project search = project;
        readGoals(search.study, arguments);
        const Dataset dataset = datasetOf(project);
        console.warn(dataset.warnings);
        project.sizeSearch = std::make_shared<const Study>(
            shrink(search, arguments.find("--hidden") != nullptr, studyHooks(interruption.token())));
    }
    const Study& study = *project.sizeSearch;
    const StudyEntry* chosen = chosenSize(study);
    project.study = project.comparison ? project.comparison->settings : StudySettings();

    Json json = sizeSearchJson(study);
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
            "Find the smallest network that meets a tolerance, or the best that fits a chip.",
            {"shrink measurements.csv --tolerance 0.5 --chart sizes.png -o small.lehr",
             "shrink --example sqrt --metric max --tolerance 0.02 --regularise off -o small.lehr",
             "shrink measurements.csv --chip atmega328p --flash 2000 -o small.lehr",
             "shrink small.lehr --pick 4,4 -o other.lehr"},
            studyOptions({"The search (--hidden is the largest network to try)",
                          {{"--tolerance", "E|COL=E,...", "The error on fresh rows that is good enough"},
                           chipOption("Also try integer weights, and measure size as flash"),
                           {"--flash", "BYTES", "The most flash that the model may take on that chip"},
                           {"--cycles", "N", "The most cycles that a call may take there"}}},
                         true),
            runShrink};
}

} // namespace lehr::cli
