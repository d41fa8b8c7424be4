#include "app/cli/settings.h"

#include "app/cli/console.h"
#include "app/cli/files.h"
#include "core/data/examples.h"
#include "core/io/linked_tables.h"
#include "core/io/project_file.h"
#include "core/project/verbs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lehr::cli {
namespace {

std::shared_ptr<const Table> sharedTable(const Argument& file, const Arguments& arguments, Console& console,
                                         const ReadingContext& context = {})
{
    return std::make_shared<const Table>(readTableArgument(file, arguments, console, context).table);
}

Project startingProject(const Arguments& arguments, Console& console)
{
    const Argument* file = arguments.find("TABLE");
    const Argument* name = arguments.find("--example");
    if ((file != nullptr) == (name != nullptr))
        throw InputError("Give exactly one of a table, a .lehr project and --example NAME.");
    for (const char* option : {"--run", "--table"}) {
        if (arguments.find(option) && (name || !namesProject(*file)))
            throw InputError(fmt::format("{} goes with a .lehr project.", option));
    }
    if (name && (arguments.find("--append") || arguments.find("--beside")))
        throw InputError("An example cannot be stacked with other tables.");
    if (name) {
        const Example& example = findExample(name->text());
        return {.table = std::make_shared<const Table>(example.makeTable()),
                .data = example.data,
                .design = {.hidden = example.hidden, .activations = {example.activation}}};
    }
    if (!namesProject(*file))
        return {.table = sharedTable(*file, arguments, console)};
    Project project = loadProjectArgument(*file, arguments);
    requireTable(project, *file, arguments, console);
    if (const std::optional<Drift> drift = checkNewRows(project))
        console.warn(drift->sentences);
    if (arguments.find("--data-only"))
        return {.table = project.table, .testTable = project.testTable, .testTableLink = project.testTableLink};
    if (arguments.find("--run"))
        useSettings(project, settingsOf(*project.current()));
    return project;
}

} // namespace

std::vector<OptionGroup> settingOptions()
{
    std::vector<std::string_view> names;
    for (const Example& example : examples())
        names.push_back(example.name);
    std::vector<OptionGroup> groups{
        {"Options",
         {{"TABLE", "", "A table, or a .lehr project whose data and settings to use"},
          {"--data-only", "", "Take only the tables from a project, without its settings and runs"},
          {"--table", "FILE", "The project's table, if it has moved or changed"},
          {"--run", "N", "Start from the run of this number, with its settings"},
          {"--example", "NAME", fmt::format("A built-in table: {}", fmt::join(names, ", "))},
          {"--test", "TABLE", "A table that supplies the held-out rows"},
          {"--test-labels", "FILE", "The label file of that table, if it is an IDX file"}}}};
    std::ranges::transform(settingGroups(), std::back_inserter(groups), optionsOf);
    return groups;
}

std::vector<GivenSetting> givenSettings(const Arguments& arguments)
{
    return arguments.settingsIn(std::span(settingGroups()).subspan(1));
}

Project requestedProject(const Arguments& arguments, Console& console)
{
    Project project = startingProject(arguments, console);
    changeSettings(project, givenSettings(arguments));
    if (const Argument* test = arguments.find("--test")) {
        const Encoding encoding = encodingForTestTable(project);
        useTestTable(project, sharedTable(*test, arguments, console, {&encoding, TargetUse::Require}));
    }
    try {
        readLinkedTestTable(project);
    } catch (const LostTable& error) {
        throw InputError(fmt::format("{} Name the test table with --test, or set --holdout.", error.what()));
    }
    return project;
}

} // namespace lehr::cli
