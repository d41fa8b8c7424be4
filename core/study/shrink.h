#pragma once

#include "core/study/run_study.h"

namespace lehr {

constexpr std::int64_t defaultShrinkRounds = 60;

/// The design's hidden layers, or those that suit the table if they have more weights.
[[nodiscard]] std::vector<int> generousHiddenLayers(const NetworkDesign& design, const Dataset& dataset);

/// Trains ever larger networks, up to the project's design, until one meets the tolerance of `project.study`, and then
/// those just below it. The result is a study of topologies with one seed, in order of size. Throws InputError.
[[nodiscard]] Study shrinkNetwork(const Project& project, const Dataset& dataset, const StudyHooks& hooks = {});

/// With a tolerance for each target, the errors are shares of those, and this is 1.
[[nodiscard]] double toleranceOf(const Study& study);
/// NaN unless its trial succeeded.
[[nodiscard]] double validationErrorOf(const StudyEntry& entry);
[[nodiscard]] bool meetsTolerance(const Study& study, const StudyEntry& entry);
/// The smallest entry that meets the tolerance, or else the closest. Null if none has been trained.
[[nodiscard]] const StudyEntry* chosenSize(const Study& study);

} // namespace lehr
