#pragma once

#include "app/cli/command.h"
#include "core/io/table_reader.h"
#include "core/model/project.h"

#include <filesystem>
#include <initializer_list>

// The files that commands read and write.
namespace lehr::cli {

[[nodiscard]] OptionGroup readingOptions();

/// Reads the table that `file` names, under the reading options given, and prints the reader's warnings.
[[nodiscard]] Reading readTableArgument(const Argument& file, const Arguments& arguments, Console& console);

[[nodiscard]] bool namesProject(const Argument& file);
/// Throws InputError if it has no model.
[[nodiscard]] Project loadTrainedProject(const Argument& file);
/// The run whose model the file stands for. Throws InputError if there is none.
[[nodiscard]] Run loadRun(const Argument& file);

/// Throws InputError unless `output` can be written without replacing one of the `inputs`, which may be null.
void checkOutput(const Argument& output, std::initializer_list<const Argument*> inputs);

} // namespace lehr::cli
