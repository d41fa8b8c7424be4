#include "core/export/export.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/files.h"
#include "app/cli/outputs.h"
#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/project/verbs.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

ExitStatus runExport(const Arguments& arguments, Console& console)
{
    ExportOptions options{.format = parseName<ExportFormat>(arguments.at("--format").text(), "--format"),
                          .clamp = arguments.find("--clamp") != nullptr,
                          .selfTest = arguments.find("--self-test") != nullptr,
                          .interval = requestedInterval(arguments)};
    if (const Argument* name = arguments.find("--name"))
        options.name = name->text();
    const std::optional<Output> output = fileOrStandardOutput(arguments, console);
    const Project project = loadTrainedProject(arguments.at("MODEL"), arguments);
    if (output) {
        checkOutputs({*output}, arguments);
        checkSparesTables({*output}, project);
    }

    const Export exported = exportModel(project, options);
    console.warn(exported.warnings);
    if (!output) {
        writeOutput(exported.content);
        return ExitStatus::Done;
    }
    saveFile(output->path, exported.content);
    console.finish(fmt::format("Wrote {}: {} of weights, {} a row\n", pathText(output->path),
                               counted(exported.weightBytes, "byte"), counted(exported.multiplyAdds, "multiply-add")),
                   {{"format", nameOf(options.format)},
                    {"name", options.name},
                    {"bytes", exported.weightBytes},
                    {"multiply_adds", exported.multiplyAdds}});
    return ExitStatus::Done;
}

} // namespace

Command exportCommand()
{
    return {"export",
            "Write a model as code or as a file for another program, with its scaling inside.",
            {"export model.lehr --format c --name strength --clamp -o strength.h",
             "export model.lehr --format onnx -o model.onnx"},
            {{"Options",
              {{"MODEL", "", "A .lehr file", Presence::Required},
               {"--format", "FORMAT", fmt::format("{}", fmt::join(enumNames<ExportFormat>, ", ")), Presence::Required},
               {"--output", "FILE", "The file to write; - for standard output", Presence::Required, "-o"},
               runOption(),
               {"--name", "SYMBOL", "The function's name. Default: " + ExportOptions().name},
               {"--clamp", "", "Hold each input to the range it was trained on"},
               thresholdOption(),
               {"--interval", "P", "For C, Python and ONNX: also give the interval or set of this probability"},
               {"--self-test", "", "For C: add a function that checks a few known answers"}}}},
            runExport};
}

} // namespace lehr::cli
