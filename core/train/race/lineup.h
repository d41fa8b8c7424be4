#pragma once

#include "core/train/race/fold_pass.h"

#include <optional>
#include <vector>

namespace lehr {

// How many chains a pass of the race gets, and with which settings, from the speed of the devices on the present
// problem.

/// The rows that a chain should learn from, in a table of this many.
[[nodiscard]] double fullPassRows(const Problem& problem);
/// The fewest from which a recipe can be judged.
[[nodiscard]] double shortPassRows(const Problem& problem);

/// Enough folds for their rows to tell recipes apart, and more where the devices have room, but fewer if the budget is
/// too small.
[[nodiscard]] int heatFolds(RunContext& run, int usableFolds, double share);
/// The part of the budget that the smallest useful heat takes, for a recipe that costs so many times the present one.
[[nodiscard]] double leastHeatShare(RunContext& run, int folds, double cost = 1);

/// Decays over their whole range; or, if there is only room for a few, around the best so far.
[[nodiscard]] std::vector<Entrant> heatEntrants(RunContext& run, int folds, double share,
                                                std::optional<double> bestDecay);
/// These entrants, and as many variations on them as can each learn from `rows` rows.
[[nodiscard]] std::vector<Entrant> finalEntrants(RunContext& run, int folds, double share, double rows,
                                                 const std::vector<Entrant>& given);

} // namespace lehr
