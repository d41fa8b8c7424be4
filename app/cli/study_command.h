#pragma once

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/study/ranking.h"
#include "core/study/run_study.h"

// What compare and shrink have in common.
namespace lehr::cli {

/// The settings' options, with `own` and those for the budget and the files.
[[nodiscard]] std::vector<OptionGroup> studyOptions(OptionGroup own, bool isSizeSearch);

/// Checks the files to be written, and gives the project with the metric and budget that were asked for.
[[nodiscard]] Project requestedStudy(const Arguments& arguments, Console& console, bool isSizeSearch);
/// Whether the arguments name a project and only ask for what it holds to be shown or exported.
[[nodiscard]] bool asksOnlyForOutput(const Arguments& arguments);

/// Hooks that report progress on standard error.
[[nodiscard]] StudyHooks studyHooks(const std::stop_token& stop);

/// Writes the files that were asked for. The saved model is --pick's entry, or else `best`, which may be null.
void saveStudy(const Arguments& arguments, Console& console, Project project, const StudyEntry* best,
               bool isSizeSearch);

[[nodiscard]] Json studyJson(const Study& study);
[[nodiscard]] Json entryJson(const StudyEntry& entry);

} // namespace lehr::cli
