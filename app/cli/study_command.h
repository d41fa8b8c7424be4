#pragma once

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/outputs.h"
#include "core/study/ranking.h"
#include "core/study/run_study.h"

// What compare and shrink have in common.
namespace lehr::cli {

/// The settings' options, with `own` and those for the budget and the files.
[[nodiscard]] std::vector<OptionGroup> studyOptions(OptionGroup own, bool isSizeSearch);

/// A study's project, and where it is to be saved.
struct StudyRequest {
    Project project;
    std::optional<Destination> destination;
    SavedData data = SavedData::Own;
    bool isReportOnly = false; // The project holds the study, and it is only to be shown or exported.
};

/// Checks the files to be written, and gives the project with the metric and budget that were asked for.
[[nodiscard]] StudyRequest requestedStudy(const Arguments& arguments, Console& console, bool isSizeSearch);

/// Hooks that report progress on standard error.
[[nodiscard]] StudyHooks studyHooks(const std::stop_token& stop);

/// Writes the files that were asked for, and prints the result. The saved model is --pick's entry, or else `best`,
/// which may be null. False if a file could not be written.
[[nodiscard]] bool finishStudy(const Arguments& arguments, Console& console, StudyRequest request,
                               const StudyEntry* best, bool isSizeSearch, std::string_view text, const Json& json);

} // namespace lehr::cli
