#pragma once

#include "core/model/run.h"

#include <string>
#include <vector>

// What a run's scores hide. Each is judged on the held-out rows, where there are any.
namespace lehr {

/// A score that is not finite, a class that is never predicted, a target that was not learnt, and else a linear model
/// that does as well.
[[nodiscard]] Warnings scoreWarnings(const Run& run);

/// Those of them that need no baseline, for the scores on any table.
[[nodiscard]] Warnings metricWarnings(const Metrics& metrics, const Encoding& encoding);

/// Those on its scores, and then those of its training.
[[nodiscard]] Warnings warningsOf(const Run& run);

/// False for a run that was stopped before its first step, whose weights are still random.
[[nodiscard]] bool hasTrained(const Run& run);

/// Whether it diverged, or has no finite score on its own training rows.
[[nodiscard]] bool hasFailed(const Run& run);

} // namespace lehr
