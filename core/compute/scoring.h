#pragma once

#include "core/data/timeline.h"
#include "core/model/metrics.h"
#include "core/model/run.h"

// Every row counts. A small job goes through the reference pass, and a large one is computed in float on all cores.
namespace lehr {

[[nodiscard]] Scores score(const Model& model, const Dataset& dataset);
[[nodiscard]] Baselines scoreBaselines(const Dataset& dataset);

/// The rows that a free run is scored on: the first few thousand that are held out, or else trained on.
[[nodiscard]] std::vector<bool> freeRunRows(const Dataset& dataset, const Timeline& timeline);
/// Nothing for a model without lags.
[[nodiscard]] std::optional<FreeRunScores> scoreFreeRun(const Model& model, const Dataset& dataset);

/// `isWanted` has one entry a row; except for a free run, it may be empty for all. On every wanted row that has its
/// targets and can be encoded. Throws InputError if none does, or a column is missing.
[[nodiscard]] Evaluation evaluateTable(const Model& model, const Table& table, const std::vector<bool>& isWanted = {},
                                       bool runsFreely = false);

} // namespace lehr
