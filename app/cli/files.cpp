#include "app/cli/files.h"

#include "app/cli/console.h"
#include "core/data/text.h"
#include "core/io/linked_tables.h"
#include "core/io/project_file.h"
#include "core/model/names.h"

#include <fmt/core.h>

namespace lehr::cli {
namespace {

char characterIn(const Argument& argument)
{
    const std::string& text = argument.text();
    if (text == "tab" || text == "\\t")
        return '\t';
    if (text == "space")
        return ' ';
    if (text.size() != 1)
        argument.reject("one character, tab or space");
    return text.front();
}

} // namespace

OptionGroup readingOptions()
{
    return {"Reading (each overrides what is detected)",
            {{"--separator", "C", "The character between fields, or tab, or space for runs of blanks"},
             {"--decimal", "C", "The decimal mark: a point or a comma"},
             {"--encoding", "NAME", "The text encoding, such as latin1. Default: UTF-8, or the byte order mark's"},
             {"--labels", "FILE", "The label file of an IDX image file. Default: the one beside it, by MNIST's names"},
             {"--header-line", "N", "The line that names the columns; 0 for none"},
             {"--date-order", "ORDER", "day-first, month-first or year-first, for dates such as 01/02/24"},
             {"--short-times", "hh:mm|mm:ss", "What a time such as 29:15 counts"},
             {"--missing-value", "V,...|none",
              "Cells that mean a missing value. none keeps codes such as -999 as numbers", Presence::Repeated},
             {"--as-read", "", "Use the table as it was read, although Lehr doubts that reading"},
             {"--sheet", "NAME", "The sheet of a workbook, by name or by number from 1"}}};
}

Reading readTableArgument(const Argument& file, const Arguments& arguments, Console& console,
                          const ReadingContext& context, ReadingOptions options)
{
    if (const Argument* separator = arguments.find("--separator"))
        options.separator = characterIn(*separator);
    if (const Argument* decimal = arguments.find("--decimal"))
        options.decimal = characterIn(*decimal);
    if (const Argument* encoding = arguments.find("--encoding"))
        options.encoding = encoding->text();
    if (const Argument* line = arguments.find("--header-line"))
        options.headerLine = line->number<int>();
    if (const Argument* order = arguments.find("--date-order"))
        options.dateOrder = parseName<DateOrder>(order->text(), "--date-order");
    if (const Argument* times = arguments.find("--short-times"))
        options.shortTimes = parseName<ShortTimes>(times->text(), "--short-times");
    if (const Argument* missing = arguments.find("--missing-value")) {
        for (const std::string& list : missing->values) {
            for (const std::string_view value : splitAtCommas(list))
                options.missingValues.emplace_back(trimmed(value));
        }
    }
    options.asRead |= arguments.find("--as-read") != nullptr;
    if (const Argument* sheet = arguments.find("--sheet"))
        options.sheet = sheet->text();
    if (const Argument* labels = arguments.find(file.name == "--test" ? "--test-labels" : "--labels"))
        options.labels = labels->path();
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
    return {"--run", "N", "Use this run of the project, from 1. Default: its current model"};
}

Project loadProjectArgument(const Argument& file, const Arguments& arguments)
{
    Project project = loadProject(file.path());
    if (const Argument* run = arguments.find("--run")) {
        const int number = run->number<int>();
        if (number < 1 || number > std::ssize(project.runs))
            run->reject(fmt::format("the number of a run, from 1, and {} has {}", file.text(),
                                    counted(project.runs.size(), "run")));
        project.currentRun = number - 1;
    }
    return project;
}

Project loadTrainedProject(const Argument& file, const Arguments& arguments)
{
    Project project = loadProjectArgument(file, arguments);
    if (project.currentRun < 0)
        throw InputError(fmt::format("{} holds no trained model yet. Train it first.", file.text()));
    return project;
}

void requireTable(Project& project, const Argument& file, const Arguments& arguments, Console& console)
{
    if (const Argument* table = arguments.find("--table")) {
        const std::optional<TableLink> link = project.table ? project.table->link : project.tableLink;
        Table read = readTableArgument(*table, arguments, console, {}, link ? link->reading : ReadingOptions()).table;
        read.isFromOutside = !project.table; // A project that held its table holds this one.
        project.table = std::make_shared<const Table>(std::move(read));
    }
    try {
        readLinkedTable(project);
    } catch (const LostTable& error) {
        throw InputError(fmt::format("{} Name the table to use with --table.", error.what()));
    }
    if (!project.table)
        throw InputError(fmt::format("{} was saved without its data. Name its table with --table.", file.text()));
}

} // namespace lehr::cli
