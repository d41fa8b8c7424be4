#pragma once

#include "app/cli/command.h"
#include "core/io/file_saving.h"
#include "core/io/project_saving.h"

// The files that commands write.
namespace lehr::cli {

struct Output {
    std::filesystem::path path;
    FileKind kind = FileKind::Other;
};

/// Throws InputError unless all can be written without replacing one another, or a file that the command reads.
void checkOutputs(const std::vector<Output>& outputs, const Arguments& arguments);

/// The same for the tables that a project points to, which may be the only copy of its rows.
void checkSparesTables(const std::vector<Output>& outputs, const Project& project);

/// The file of -o, for a command that may write to standard output in its place: nothing then.
[[nodiscard]] std::optional<Output> fileOrStandardOutput(const Arguments& arguments, const Console& console);

/// --with-data and --no-data.
[[nodiscard]] std::vector<Option> savedDataOptions();

/// Throws InputError if what they ask for cannot be done with this project.
[[nodiscard]] SavedData requestedData(const Arguments& arguments, const Project& project);

/// The project file of -o as it is now. To be called before the project is read.
[[nodiscard]] Destination requestedDestination(const Arguments& arguments);

/// Returns a message if that fails, after trying to save the model of `newRun`, which may be null, alone.
[[nodiscard]] std::optional<std::string> trySaving(const Project& project, const Destination& destination,
                                                   SavedData data, const Run* newRun, Console& console);

} // namespace lehr::cli
