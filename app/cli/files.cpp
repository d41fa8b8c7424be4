#include "app/cli/files.h"

#include "app/cli/console.h"
#include "core/data/text.h"
#include "core/io/linked_tables.h"
#include "core/io/project_file.h"
#include "core/model/names.h"
#include "core/project/verbs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lehr::cli {

OptionGroup optionsOf(const SettingGroup& group)
{
    OptionGroup options{group.title};
    for (const Setting& setting : group.settings) {
        if (setting.name)
            options.options.push_back({fmt::format("--{}", setting.name), valueNameOf(setting), fullHelpOf(setting)});
    }
    return options;
}

OptionGroup readingOptions()
{
    return optionsOf(settingGroups().front());
}

namespace {

/// Stacked tables are never taken over from `options`.
ReadingOptions givenReading(const Arguments& arguments, ReadingOptions options)
{
    options.appended.clear();
    options.beside.clear();
    RunSettings settings{.reading = std::move(options)};
    applySettings(settings, arguments.settingsIn(std::span(settingGroups()).first(1)));
    return settings.reading;
}

} // namespace

Reading readTableArgument(const Argument& file, const Arguments& arguments, Console& console,
                          const ReadingContext& context, ReadingOptions options)
{
    options = givenReading(arguments, std::move(options));
    if (file.name == "--test" || file.name == "--also-on")
        options.appended = options.beside = {};
    if (const Argument* labels = arguments.find("--test-labels"); file.name == "--test")
        options.labels = labels ? std::optional(labels->path()) : std::nullopt;
    Reading reading = readTable(file.path(), options, context);
    console.warn(reading.table.warnings);
    return reading;
}

bool namesProject(const Argument& file)
{
    return matchKey(file.text()).ends_with(".lehr");
}

Option runOption()
{
    return {"--run", "N", "Use the run of this number. Default: its current model"};
}

Option thresholdOption()
{
    return {"--threshold", "P",
            "For two classes: predict the second from this probability on. Default: the model's own, or 0.5"};
}

std::optional<double> requestedInterval(const Arguments& arguments)
{
    const Argument* interval = arguments.find("--interval");
    return interval ? std::optional(interval->number<double>()) : std::nullopt;
}

Option chipOption(std::string_view purpose)
{
    return {"--chip", "CHIP", fmt::format("{} on {}", purpose, fmt::join(enumNames<Chip>, ", "))};
}

std::optional<Chip> requestedChip(const Arguments& arguments)
{
    const Argument* chip = arguments.find("--chip");
    return chip ? std::optional(parseName<Chip>(chip->text(), "--chip")) : std::nullopt;
}

Project loadProjectArgument(const Argument& file, const Arguments& arguments)
{
    Project project = loadProject(file.path());
    if (const Argument* run = arguments.find("--run")) {
        project.currentRun = indexOfRun(project, run->number<int>());
        if (project.currentRun < 0)
            run->reject(fmt::format("the number of a run, and {} has {}. inspect lists them", file.text(),
                                    counted(project.runs.size(), "run")));
    }
    return project;
}

Project loadTrainedProject(const Argument& file, const Arguments& arguments)
{
    Project project = loadProjectArgument(file, arguments);
    std::ignore = modelOf(project, file.text());
    if (const Argument* threshold = arguments.find("--threshold"))
        project.runs[project.currentRun] = withThreshold(project, threshold->number<double>());
    return project;
}

void requireTable(Project& project, const Argument& file, const Arguments& arguments, Console& console)
{
    if (const Argument* table = arguments.find("--table")) {
        const std::optional<TableLink> link = project.table ? project.table->link : project.tableLink;
        Table read = readTableArgument(*table, arguments, console, {}, link ? link->reading : ReadingOptions()).table;
        read.isFromOutside = !project.table; // A project that held its table holds this one.
        console.warn(replaceTable(project, std::make_shared<const Table>(std::move(read))));
    }
    try {
        readLinkedTable(project);
    } catch (const LostTable& error) {
        throw InputError(fmt::format("{} Name the table to use with --table.", error.what()));
    }
    if (!project.table)
        throw InputError(fmt::format("{} was saved without its data. Name its table with --table.", file.text()));
    if (!arguments.find("--table") && (arguments.find("--append") || arguments.find("--beside"))) {
        Table table = *project.table;
        table.warnings.clear();
        stackTables(table, givenReading(arguments, {}));
        console.warn(table.warnings);
        table.isFromOutside = project.table->isFromOutside;
        console.warn(replaceTable(project, std::make_shared<const Table>(std::move(table))));
    }
}

} // namespace lehr::cli
