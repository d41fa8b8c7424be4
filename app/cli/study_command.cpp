#include "app/cli/study_command.h"

#include "app/cli/files.h"
#include "app/cli/interruption.h"
#include "app/cli/settings.h"
#include "app/cli/study_charts.h"
#include "core/compute/stopwatch.h"
#include "core/io/file_bytes.h"
#include "core/io/linked_tables.h"
#include "core/io/project_file.h"
#include "core/model/names.h"
#include "core/study/plan_study.h"
#include "core/study/ranking_table.h"
#include "core/study/study_csv.h"
#include "core/study/study_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

constexpr std::array tableOptions{std::pair{"--table-csv", &rankingCsv}, std::pair{"--scores-csv", &scoresCsv},
                                  std::pair{"--curves-csv", &curvesCsv}, std::pair{"--table-latex", &rankingLatex},
                                  std::pair{"--table-markdown", &rankingMarkdown}};

std::vector<Option> studyOutputs(bool isSizeSearch)
{
    std::vector<Option> options{
        {"--output", "OUT.lehr", "Save the study, with its chosen entry as the model", Presence::Optional, "-o"},
        {"--pick", "ENTRY", "Choose this entry, by the name in the table"},

        {"--chart", isSizeSearch ? "FILE" : "[NAME=]FILE",
         isSizeSearch
             ? "Error against size, as .png, .svg or .pdf"
             : "All charts, or one of functions, energy, errors, fits, ranking and front, as .png, .svg or .pdf",
         Presence::Repeated},
        {"--table-csv", "FILE", "The ranking, as CSV"},
        {"--table-latex", "FILE", "The ranking, as a LaTeX table"},
        {"--table-markdown", "FILE", "The ranking, as a Markdown table"},
        {"--scores-csv", "FILE", "Every run's errors"},
        {"--curves-csv", "FILE", "Every run's energy curve"}};
    std::ranges::copy(chartOptions(), std::back_inserter(options));
    std::ranges::copy(savedDataOptions(), std::back_inserter(options));
    return options;
}

std::vector<Output> requestedOutputs(const Arguments& arguments, bool isSizeSearch)
{
    std::vector<Output> outputs;
    if (const Argument* output = arguments.find("--output"))
        outputs.push_back({output->path(), FileKind::Project});
    for (const auto& [name, write] : tableOptions) {
        if (const Argument* output = arguments.find(name))
            outputs.push_back({output->path()});
    }
    if (arguments.find("--chart")) {
        for (std::filesystem::path& path : chartPaths(arguments, isSizeSearch))
            outputs.push_back({std::move(path)});
    }
    return outputs;
}

/// The project, if it holds such a study and the arguments only ask for that to be shown or exported.
std::optional<Project> projectToReport(const Arguments& arguments, Console& console, bool isSizeSearch)
{
    const std::vector<Option> outputs = studyOutputs(false);
    const bool asksOnlyForOutput = std::ranges::all_of(arguments.given, [&](const Argument& argument) {
        return argument.name == "TABLE" || std::ranges::count(outputs, argument.name, &Option::name) > 0;
    });
    const Argument* source = arguments.find("TABLE");
    if (!asksOnlyForOutput || !source || !namesProject(*source))
        return std::nullopt;
    Project project = loadProject(source->path());
    if (const auto& study = isSizeSearch ? project.sizeSearch : project.comparison; !study || study->entries.empty())
        return std::nullopt;
    try {
        readLinkedTable(project);
        if (project.table)
            readLinkedTestTable(project);
    } catch (const InputError& error) {
        if (arguments.find("--with-data"))
            throw;
        console.warn(error.what()); // Only the chart of the fits needs the rows.
    }
    return project;
}

void adoptChosenEntry(const Arguments& arguments, Console& console, StudyRequest& request, const Study& study,
                      const StudyEntry* best)
{
    if (const Argument* pick = arguments.find("--pick")) {
        const auto entry = std::ranges::find(study.entries, pick->text(), &StudyEntry::name);
        if (entry != study.entries.end() && entry->run)
            best = &*entry;
        else if (request.isReportOnly)
            pick->reject("an entry that has a network");
        else // The study is not thrown away for it.
            console.warn(fmt::format("No entry \"{}\" has a network, so --pick was ignored.", pick->text()));
    }
    if (best && best->run)
        adoptEntry(request.project, *best);
}

void readBudget(StudySettings& settings, const Arguments& arguments, const TrainingOptions& options)
{
    const Argument* steps = arguments.find("--steps");
    const bool hasTime = arguments.find("--time") != nullptr;
    const bool hasRounds = arguments.find("--rounds") || arguments.find("--epochs");
    if ((steps && (hasTime || hasRounds)) || (hasTime && hasRounds))
        throw InputError("A study has one budget. Give one of --steps, --time and --rounds.");
    if (!steps && !hasTime && !hasRounds)
        return;
    settings.steps = steps ? std::optional(steps->number<std::int64_t>()) : std::nullopt;
    settings.seconds = hasTime ? options.seconds : std::nullopt;
    settings.rounds = hasRounds ? options.rounds : std::nullopt;
}

} // namespace

std::vector<OptionGroup> studyOptions(OptionGroup own, bool isSizeSearch)
{
    own.options.push_back({"--metric", "rmse|max", "The error that counts; for classes, the error rate"});
    own.options.push_back({"--steps", "N", "The steps of each run, in place of --time or --rounds"});
    std::vector<OptionGroup> groups = settingOptions();
    for (OptionGroup& group : groups) {
        std::erase_if(group.options, [](const Option& option) {
            return option.name == "--stop-error" || option.name == "--reheats" || option.name == "--steps-per-round";
        });
        if (group.title.starts_with("Stopping"))
            group.title = "The budget of each run";
    }
    groups.insert(groups.begin() + 1, {std::move(own), {"Output", studyOutputs(isSizeSearch)}});
    return groups;
}

StudyRequest requestedStudy(const Arguments& arguments, Console& console, bool isSizeSearch)
{
    outliveClosedPipes();
    const std::vector<Output> outputs = requestedOutputs(arguments, isSizeSearch);
    checkOutputs(outputs, arguments);
    StudyRequest request;
    if (arguments.find("--output"))
        request.destination = requestedDestination(arguments);

    std::optional<Project> reported = projectToReport(arguments, console, isSizeSearch);
    request.isReportOnly = reported.has_value();
    Project& project = request.project = reported ? std::move(*reported) : requestedProject(arguments, console);
    checkSparesTables(outputs, project);
    request.data = requestedData(arguments, project);
    if (isSizeSearch)
        project.study = {};
    if (const Argument* metric = arguments.find("--metric"))
        project.study.metric = parseName<ErrorMetric>(metric->text(), metric->name);
    readBudget(project.study, arguments, project.options);
    return request;
}

StudyHooks studyHooks(const std::stop_token& stop)
{
    const auto show = [sinceShown = Stopwatch()](const Study& study) mutable {
        if (study.endedTrials() > 0)
            Interruption::noteWorkWorthSaving();
        if (sinceShown.seconds() < 2)
            return;
        sinceShown.restart();
        if (const auto& search = study.discovery; search && study.entries.empty() && !search->front.empty())
            writeDiagnostic(fmt::format("{:5.1f} s  {} tried; the best has {} {:.3g}: {}\n", search->seconds,
                                        search->candidates, search->errorName, search->front.back().error,
                                        search->front.back().activation));
        else
            writeDiagnostic(
                fmt::format("{:5.1f} s  {} of {} runs\n", study.seconds, study.endedTrials(), study.plannedTrials()));
    };
    return {.onProgress = show, .stop = stop};
}

bool finishStudy(const Arguments& arguments, Console& console, StudyRequest request, const StudyEntry* best,
                 bool isSizeSearch, std::string_view text, const Json& json)
{
    const Project& project = request.project;
    const Study& study = isSizeSearch ? *project.sizeSearch : *project.comparison;
    console.warn(study.warnings);
    if (study.endedTrials() == 0) {
        console.warn("No run had ended, so nothing was saved.");
        console.finish(text, json);
        return true;
    }
    adoptChosenEntry(arguments, console, request, study, best);

    std::optional<std::string> failure;
    if (request.destination)
        failure = trySaving(project, *request.destination, request.data,
                            request.isReportOnly ? nullptr : project.current().get(), console);
    try {
        for (const auto& [name, write] : tableOptions) {
            if (const Argument* output = arguments.find(name))
                saveFile(output->path(), write(study));
        }
        if (arguments.find("--chart"))
            saveCharts(arguments, isSizeSearch, project, study);
    } catch (const InputError& error) {
        failure = failure.value_or(error.what());
    }
    if (failure)
        console.finishWithFailure(text, json, *failure);
    else if (request.destination && project.current())
        console.finish(fmt::format("{}\nSaved {}, with the network {} as its model.\n", text,
                                   pathText(request.destination->path),
                                   project.current()->model.lead().topology.shape()),
                       json);
    else
        console.finish(text, json);
    return !failure;
}

} // namespace lehr::cli
