#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

namespace lehr {

/// What a small network learns from in order to imitate a large model: the training rows, and many more that mix their
/// cells, each with that model's prediction as its target. The result has no held-out rows.
[[nodiscard]] Dataset lessonsOf(const Model& teacher, const Dataset& dataset, std::uint64_t seed);

} // namespace lehr
