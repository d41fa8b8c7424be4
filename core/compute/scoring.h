#pragma once

#include "core/model/metrics.h"

// Every row counts. A small job goes through the reference pass, and a large one is computed in float on all cores.
namespace lehr {

[[nodiscard]] Scores score(const Model& model, const Dataset& dataset);
[[nodiscard]] Baselines scoreBaselines(const Dataset& dataset);

/// On every row that has its targets and can be encoded. Throws InputError if none does, or a column is missing.
[[nodiscard]] Evaluation evaluateTable(const Model& model, const Table& table);

} // namespace lehr
