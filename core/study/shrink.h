#pragma once

#include "core/study/run_study.h"

namespace lehr {

constexpr std::int64_t defaultShrinkRounds = 60;

/// The design's hidden layers, or those that suit the table if they have more weights.
[[nodiscard]] std::vector<int> generousHiddenLayers(const NetworkDesign& design, const Dataset& dataset);

/// Trains ever larger networks, up to the project's design, until one meets the tolerance of `project.study` or none
/// keeps to its budget, and then those just below. On a chip it also tries the integer weight formats. The result is a
/// study of topologies with one seed, in order of size. Throws InputError.
[[nodiscard]] Study shrinkNetwork(const Project& project, const Dataset& dataset, const StudyHooks& hooks = {});

/// With a tolerance for each target, the errors are shares of those, and this is 1. NaN if there is only a budget.
[[nodiscard]] double toleranceOf(const Study& study);
/// Its flash if the search is for a chip, and otherwise its weights. NaN until that is known.
[[nodiscard]] double sizeOf(const Study& study, const StudyEntry& entry);
// These three are NaN unless its trial succeeded.
[[nodiscard]] double validationErrorOf(const StudyEntry& entry);
/// With a margin, so that the error on fresh rows is unlikely to pass it.
[[nodiscard]] double errorBoundOf(const StudyEntry& entry);
[[nodiscard]] double heldOutErrorOf(const StudyEntry& entry);

[[nodiscard]] bool meetsTolerance(const Study& study, const StudyEntry& entry);
[[nodiscard]] bool hasChipBudget(const StudySettings& settings);
[[nodiscard]] bool keepsToBudget(const Study& study, const StudyEntry& entry);
/// Whether it meets the tolerance and keeps to the budget, as far as the search has them.
[[nodiscard]] bool meetsGoals(const Study& study, const StudyEntry& entry);
/// Within the budget, the smallest entry that meets the tolerance, or else the most accurate. If none is within it, the
/// smallest. Null if none has been trained.
[[nodiscard]] const StudyEntry* chosenSize(const Study& study);

} // namespace lehr
