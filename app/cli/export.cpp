#include "core/export/export.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/files.h"
#include "app/cli/outputs.h"
#include "app/cli/report.h"
#include "core/data/text.h"
#include "core/export/chip/chip_cost.h"
#include "core/export/symbol_name.h"
#include "core/io/arduino_zip.h"
#include "core/io/file_bytes.h"
#include "core/io/linked_tables.h"
#include "core/project/verbs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

std::string summaryOf(const Export& exported, const ExportOptions& options)
{
    std::string text =
        fmt::format("{} of weights{}, {} a row\n", counted(exported.weightBytes, "byte"),
                    exported.integers ? " and tables" : "", counted(exported.multiplyAdds, "multiply-add"));
    if (exported.integers)
        text += exported.integers->sentences + '\n';
    if (exported.cost)
        text += fmt::format("Estimated for the {}: {} a call ({}).\n", labelOf(*options.chip),
                            costInWords(*exported.cost), timeInWords(*options.chip, *exported.cost));
    else if (isCHeader(options.format))
        text += "The code takes more. --chip estimates the whole cost.\n";
    return text;
}

/// MATLAB calls a function by the name of its file.
std::string functionNameFor(const std::filesystem::path& path)
{
    try {
        checkSymbolName(path.stem().string());
        checkMatlabName(path.stem().string());
        return path.stem().string();
    } catch (const InputError&) {
        return ExportOptions().name;
    }
}

ExitStatus runExport(const Arguments& arguments, Console& console)
{
    ExportOptions options{.format = parseName<ExportFormat>(arguments.at("--format").text(), "--format"),
                          .clamp = arguments.find("--clamp") != nullptr,
                          .selfTest = arguments.find("--self-test") != nullptr,
                          .interval = requestedInterval(arguments),
                          .chip = requestedChip(arguments)};
    if (const Argument* name = arguments.find("--name"))
        options.name = name->text();
    const std::optional<Output> output = fileOrStandardOutput(arguments, console);
    if (output && options.format == ExportFormat::Matlab && !arguments.find("--name"))
        options.name = functionNameFor(output->path);
    Project project = loadTrainedProject(arguments.at("MODEL"), arguments);
    if (output) {
        checkOutputs({*output}, arguments);
        checkSparesTables({*output}, project);
    }

    try {
        if (options.format == ExportFormat::CInt) {
            readLinkedTable(project);
            if (project.table)
                readLinkedTestTable(project);
        }
    } catch (const LostTable& error) {
        project.table.reset();
        console.warn({{"lost-table", fmt::format("{} So the integers are checked on made-up rows.", error.what())}});
    }

    const Export exported = exportModel(project, options);
    const std::string content = arguments.find("--arduino") ? arduinoZip(exported, options.name) : exported.content;
    console.warn(exported.warnings);
    if (!output) {
        writeOutput(content);
        return ExitStatus::Done;
    }
    saveFile(output->path, content);
    console.finish(fmt::format("Wrote {}: {}", pathText(output->path), summaryOf(exported, options)),
                   exportJson(exported, options));
    return ExitStatus::Done;
}

} // namespace

Command exportCommand()
{
    return {"export",
            "Write a model as code or as a file for another program, with its scaling inside.",
            {"export model.lehr --format c --name strength --clamp -o strength.h",
             "export model.lehr --format c-int --chip atmega328p --arduino -o model.zip",
             "export model.lehr --format onnx -o model.onnx"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               {"--format", "FORMAT", fmt::format("{}", fmt::join(enumNames<ExportFormat>, ", ")), Presence::Required},
               {"--output", "FILE", "The file to write; - for standard output", Presence::Required, "-o"},
               runOption(),
               {"--name", "SYMBOL", "The function's name. Default: " + ExportOptions().name},
               {"--clamp", "", "Hold each input to the range it was trained on"},
               thresholdOption(),
               {"--interval", "P",
                "For c, python, onnx, html, xlsx and matlab: also give the interval or set of this probability"},
               {"--self-test", "", "For c and c-int: add a function that checks a few known answers"},
               chipOption("For c and c-int: estimate the flash, RAM and cycles"),
               {"--arduino", "", "For c and c-int: write a zipped Arduino library, with an example sketch"}}}},
            runExport};
}

} // namespace lehr::cli
