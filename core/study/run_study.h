#pragma once

#include "core/compute/engine_factory.h"
#include "core/model/project.h"

#include <stop_token>

namespace lehr {

struct StudyHooks {
    /// Called after each trial and some ten times a second, on any thread but one call at a time. Keep it short.
    std::function<void(const Study&)> onProgress;
    std::stop_token stop;
    /// For tests, which break builds.
    EngineFactory engineFactory = makeEngine;
};

/// Runs the trials that are still missing, but not those of further parts, on all the project's devices, and returns
/// when they have ended. A stop request keeps the trials that had. Throws InputError for settings with which no entry
/// can be trained.
[[nodiscard]] Study runStudy(const Project& project, Study study, const StudyHooks& hooks = {});

/// Makes an entry's network the project's current run, with the design it has. The entry must have a run.
void adoptEntry(Project& project, const StudyEntry& entry);

} // namespace lehr
