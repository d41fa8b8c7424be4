#pragma once

#include "core/train/method.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace lehr {

/// Settings that a pass tries, on each of its folds.
struct Entrant {
    double decay = 0;
    double stepFactor = 1;           // On the usual step size.
    std::vector<Weights> start = {}; // One a fold. None for random weights.
};

/// One cooling pass of the present problem, with a chain for each entrant and fold.
struct PassPlan {
    std::vector<Entrant> entrants;
    int folds = 1;
    bool validates = true; // Otherwise every chain learns from all rows.
    double mostRows = 0;   // That a chain learns from. It ends sooner if it must, to be over by `budgetEnd`.
    double budgetEnd = 1;
    Phase phase = Phase::Fitting;
    std::size_t kept = 1; // The entrants, from the best on, whose networks are wanted.
};

/// An entrant's networks at the round in which, all together, they did best on their folds. Without validation, at the
/// last.
struct Checkpoint {
    std::size_t entrant = 0;
    NetworkGroup networks;
    double energy = worstEnergy;
    double validationEnergy = worstEnergy;
    double stepFactor = 1;
};

struct PassResult {
    std::vector<Checkpoint> checkpoints; // The best first.
    bool hasCooled = false;              // Otherwise it was cut short.
    double rows = 0;                     // That a chain has learnt from.
    double roundCost = 0;                // See Chains::roundCost().
};

struct PassWatcher {
    /// After each round that found a better checkpoint. It gives the validation energy to plot.
    std::function<double(const Checkpoint& best)> onBetter;
    /// However the pass ends. It gives that energy too.
    std::function<double(PassResult)> onEnd;
};

/// The rows that each of so many chains can learn from in a part of the run's budget.
[[nodiscard]] double affordableRows(RunContext& run, double share, int chains);

[[nodiscard]] std::unique_ptr<Method> makeFoldPass(RunContext& run, PassPlan plan, PassWatcher watcher);

} // namespace lehr
