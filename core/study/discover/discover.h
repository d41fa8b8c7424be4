#pragma once

#include "core/study/run_study.h"

namespace lehr {

/// Searches for activations that suit the project's network and its training rows, on all its devices, for so many
/// seconds. The studies that it reports meanwhile have only a discovery. Throws InputError.
[[nodiscard]] Discovery searchActivations(const Project& project, const Dataset& dataset, double seconds,
                                          const StudyHooks& hooks);

} // namespace lehr
