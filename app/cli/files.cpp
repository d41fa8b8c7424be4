#include "app/cli/files.h"

#include "app/cli/console.h"
#include "core/data/text.h"
#include "core/io/file_saving.h"
#include "core/io/project_file.h"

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
             {"--date-order", "ORDER", "day-first or month-first, for dates such as 01/02/2024"},
             {"--sheet", "NAME", "The sheet of a workbook, by name or by number from 1"}}};
}

Reading readTableArgument(const Argument& file, const Arguments& arguments, Console& console)
{
    ReadingOptions options;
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
    if (const Argument* sheet = arguments.find("--sheet"))
        options.sheet = sheet->text();
    if (const Argument* labels = arguments.find(file.name == "--test" ? "--test-labels" : "--labels"))
        options.labels = labels->path();
    Reading reading = readTable(file.path(), options);
    console.warn(reading.table.warnings);
    return reading;
}

bool namesProject(const Argument& file)
{
    return matchKey(file.text()).ends_with(".lehr");
}

Project loadTrainedProject(const Argument& file)
{
    Project project = loadProject(file.path());
    if (project.currentRun < 0)
        throw InputError(fmt::format("{} holds no trained model yet. Train it first.", file.text()));
    return project;
}

Run loadRun(const Argument& file)
{
    const Project project = loadTrainedProject(file);
    return *project.runs.at(project.currentRun);
}

void checkOutput(const Argument& output, std::initializer_list<const Argument*> inputs)
{
    for (const Argument* input : inputs) {
        std::error_code absent;
        if (input && std::filesystem::equivalent(input->path(), output.path(), absent))
            throw InputError(fmt::format("The output would replace the input {}. Name another file.", input->text()));
    }
    checkWritable(output.path());
}

} // namespace lehr::cli
