#pragma once

#include "core/study/run_study.h"

namespace lehr {

/// One topology and table of a comparison, as a project of its own.
struct StudyPart {
    std::string label; // Empty if it is the only one.
    Project project;
};

/// Throws InputError.
[[nodiscard]] std::vector<StudyPart> partsOf(const Project& project);

/// The project's comparison in all its parts, with those trials of `earlier` that were run under the same rules on the
/// same rows. `earlier` may be null. Throws InputError.
[[nodiscard]] Study planComparison(const Project& project, const Study* earlier);

/// Throws InputError if the plan lacks a table that the earlier study ran on.
void checkKeepsParts(const Study& planned, const Study& earlier);

/// Runs the trials that it lacks, a part at a time. Throws InputError.
[[nodiscard]] Study runComparison(const Project& project, Study study, const StudyHooks& hooks);

/// A study's networks are plain ones, whatever the project's would be. Throws InputError.
[[nodiscard]] Dataset studyDataset(const Project& project);

} // namespace lehr
