#pragma once

#include "core/model/run.h"

#include <string>
#include <vector>

// What a run's scores hide. Each is judged on the held-out rows, where there are any.
namespace lehr {

/// Sentences on a score that is not finite, a class that is never predicted, and a target that was not learnt.
[[nodiscard]] std::vector<std::string> scoreWarnings(const Run& run);

/// Those of them that need no baseline, for the scores on any table.
[[nodiscard]] std::vector<std::string> metricWarnings(const Metrics& metrics, const Encoding& encoding);

/// A sentence if a linear model does as well as a network that has learnt something; otherwise empty.
[[nodiscard]] std::string linearModelRemark(const Run& run);

/// False for a run that was stopped before its first step, whose weights are still random.
[[nodiscard]] bool hasTrained(const Run& run);

/// Whether it diverged, or has no finite score on its own training rows.
[[nodiscard]] bool hasFailed(const Run& run);

} // namespace lehr
