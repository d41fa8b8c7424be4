#pragma once

#include "core/data/dataset.h"

#include <vector>

namespace lehr {

/// The input neurons along which the targets, or their spread, differ by more than chance explains among so many
/// inputs: at most `most`, in ascending order. The first fold is left out, so that it can judge the choice.
[[nodiscard]] std::vector<int> tellingInputs(const Samples& rows, std::size_t most);

} // namespace lehr
