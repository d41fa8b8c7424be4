#pragma once

#include "app/cli/command.h"
#include "core/io/table_reader.h"
#include "core/model/project.h"

// The files that commands read.
namespace lehr::cli {

[[nodiscard]] OptionGroup optionsOf(const SettingGroup& group);
[[nodiscard]] OptionGroup readingOptions();

/// Reads the table that `file` names, under the reading options given, and prints the reader's warnings.
/// `options` are those to start from.
[[nodiscard]] Reading readTableArgument(const Argument& file, const Arguments& arguments, Console& console,
                                        const ReadingContext& context = {}, ReadingOptions options = {});

[[nodiscard]] bool namesProject(const Argument& file);

[[nodiscard]] Option runOption();
[[nodiscard]] Option thresholdOption();
[[nodiscard]] std::optional<double> requestedInterval(const Arguments& arguments);
[[nodiscard]] Option chipOption(std::string_view purpose);
[[nodiscard]] std::optional<Chip> requestedChip(const Arguments& arguments);

/// With the run that --run names, if it is given, as its current one.
[[nodiscard]] Project loadProjectArgument(const Argument& file, const Arguments& arguments);

/// The same, but throws InputError if it has no model. That model has any threshold that was given.
[[nodiscard]] Project loadTrainedProject(const Argument& file, const Arguments& arguments);

/// Gives a project the table that --table names, or else the one that it points to. Throws InputError if it has none.
void requireTable(Project& project, const Argument& file, const Arguments& arguments, Console& console);

} // namespace lehr::cli
