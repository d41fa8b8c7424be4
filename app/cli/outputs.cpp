#include "app/cli/outputs.h"

#include "app/cli/console.h"
#include "app/cli/files.h"
#include "core/io/file_bytes.h"

#include <fmt/format.h>

namespace lehr::cli {
namespace {

bool areOneFile(const std::filesystem::path& first, const std::filesystem::path& second)
{
    std::error_code absent;
    const auto real = [&](const auto& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, absent), absent);
    };
    return std::filesystem::equivalent(first, second, absent) || real(first) == real(second);
}

void checkSpares(const Output& output, const std::filesystem::path& input)
{
    if (areOneFile(input, output.path))
        throw InputError(fmt::format("The output would replace the input {}. Name another file.", pathText(input)));
}

} // namespace

void checkOutputs(const std::vector<Output>& outputs, const Arguments& arguments)
{
    for (const Output& output : outputs) {
        for (const char* name : {"MODEL", "PROJECT", "TABLE", "--table", "--test", "--labels", "--test-labels",
                                 "--append", "--beside", "--also-on"}) {
            // A project may be saved over itself, since it keeps its earlier runs.
            const Argument* input = arguments.find(name);
            if (!input || input->text() == "-" || (output.kind == FileKind::Project && namesProject(*input)))
                continue;
            for (const std::string& file : input->values)
                checkSpares(output, file);
        }
        for (const Output* other = outputs.data(); other != &output; ++other) {
            if (areOneFile(other->path, output.path))
                throw InputError(
                    fmt::format("{} is named for two outputs. Give each its own file.", pathText(output.path)));
        }
        checkWritable(output.path, output.kind);
    }
}

void checkSparesTables(const std::vector<Output>& outputs, const Project& project)
{
    const auto linkOf = [](const auto& table) { return table ? table->link : std::nullopt; };
    for (const auto& link :
         {project.tableLink, project.testTableLink, linkOf(project.table), linkOf(project.testTable)}) {
        for (const Output& output : link ? outputs : std::vector<Output>()) {
            checkSpares(output, link->path);
            for (const auto* files : {&link->reading.appended, &link->reading.beside}) {
                for (const std::string& file : *files)
                    checkSpares(output, file);
            }
        }
    }
}

std::optional<Output> fileOrStandardOutput(const Arguments& arguments, const Console& console)
{
    if (const Argument* output = arguments.find("--output"); output && output->text() != "-")
        return Output{output->path()};
    if (console.wantsJson())
        throw InputError("With --json, this command needs -o FILE for what it writes.");
    return std::nullopt;
}

std::vector<Option> savedDataOptions()
{
    return {{"--with-data", "", "Store the table's rows in the saved file. Default: only where the table is"},
            {"--no-data", "", "Store neither the rows nor where they are"}};
}

SavedData requestedData(const Arguments& arguments, const Project& project)
{
    if (!arguments.find("--with-data"))
        return arguments.find("--no-data") ? SavedData::None : SavedData::Own;
    if (arguments.find("--no-data"))
        throw InputError("Give only one of --with-data and --no-data.");
    for (const auto& table : {project.table, project.testTable}) {
        if (table && !fitsInProjectFile(*table))
            throw InputError(
                fmt::format("{} is too large to be stored in a project file. Leave out --with-data.", table->name));
    }
    return SavedData::All;
}

Destination requestedDestination(const Arguments& arguments)
{
    const std::filesystem::path path = arguments.at("--output").path();
    const Argument* source = arguments.find("TABLE");
    const bool isExtended = source && areOneFile(source->path(), path) && !arguments.find("--data-only");
    return {path, isExtended ? Destination::Relation::Extended : Destination::Relation::Unrelated};
}

std::optional<std::string> trySaving(const Project& project, const Destination& destination, SavedData data,
                                     const Run* newRun, Console& console)
{
    try {
        for (const std::string& note : replaceProject(project, destination, data))
            console.warn(note);
        return std::nullopt;
    } catch (const std::exception& error) {
        return newRun ? fmt::format("{} {}", error.what(), rescueModel(*newRun, destination.path)) : error.what();
    }
}

} // namespace lehr::cli
