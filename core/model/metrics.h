#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <cstddef>
#include <lehr/scores.h>

namespace lehr {

/// By the reference pass, against the table's own values.
[[nodiscard]] Scores score(const Model& model, const Dataset& dataset);
[[nodiscard]] Baselines scoreBaselines(const Dataset& dataset);

struct Evaluation {
    Metrics metrics;
    Warnings warnings;
};

/// On every row that has its targets and can be encoded. Throws InputError if none does, or a column is missing.
[[nodiscard]] Evaluation evaluateTable(const Model& model, const Table& table);

} // namespace lehr
