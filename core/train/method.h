#pragma once

#include "core/compute/device_pool.h"
#include "core/train/best_networks.h"
#include "core/train/budget.h"
#include "core/train/starting_weights.h"

namespace lehr {

/// What the stages of one run share.
struct RunContext {
    const TrainingOptions& options;
    const Problem& problem; // The present stage's.
    DevicePool& pool;
    Budget& budget;
    BestNetworks& best;
    StartingWeights startingWeights; // For the present stage's topology.
    std::stop_token stop;
    RandomSequence random;
    double weightDecay = 0; // On the summed loss.

    bool trainsOn = false;       // Every chain starts from `best`, not at random.
    int validationFold = noFold; // The rows that the best network has not learnt from, while the decay is being chosen.
    double searchRoundCost = 0;  // Of a round of that search; see Chains::roundCost().
    bool quenchHelps = false;    // Whether validation has shown that a quench improves the network.
    /// Networks that stand for the model on the fold that each did not learn from. Its intervals are calibrated on
    /// them.
    std::vector<NetworkGroup> validators = {};

    /// Whether to give up a round that has begun. The time limit does so only once there is a network to show.
    [[nodiscard]] bool isInterrupted() const
    {
        return stop.stop_requested() || (budget.isOverdue() && best.energy() < worstEnergy);
    }
    /// The weight decay's factor in the energy, which is a mean.
    [[nodiscard]] double decayPerRow(double decay) const
    {
        return decay / static_cast<double>(problem.table->rowCount);
    }
};

/// One stage of a run. The training loop calls advance() until the stage is finished or a limit is met.
class Method {
public:
    virtual ~Method() = default;

    /// Does a round or a few, counts them in the budget, offers what it found to RunContext::best, and fills in the
    /// phase, reheats, temperature, spread and validation energy.
    virtual void advance(HistoryPoint& point) = 0;
    [[nodiscard]] virtual bool isFinished() const = 0;
    [[nodiscard]] virtual int population() const = 0;

    /// Whether the energy has stopped being finite, for good.
    [[nodiscard]] virtual bool hasDiverged() const { return false; }
    /// Whether so much more hardware has become ready that the stage had better start again on it.
    [[nodiscard]] virtual bool isOutgrown() const { return false; }

    /// The last call, however the stage ends: for a method that keeps its best network on a device in between.
    virtual void conclude(HistoryPoint& /*point*/) {}

    virtual void reheat() {}
    virtual void setTemperature(double /*temperature*/) {}
};

} // namespace lehr
