#pragma once

#include "core/compute/quench/quench_engine.h"

namespace lehr {

/// Takes one network downhill by second-order steps. It holds nothing on a device, so each round may have another.
class Quencher {
public:
    virtual ~Quencher() = default;

    /// One round. `progress`, from 0 to 1, is how much of its time is used. False once no step helps any more.
    virtual bool advance(QuenchEngine& engine, double progress, const std::stop_token& stop) = 0;
    /// The time of a round, in the unit of those costs.
    [[nodiscard]] virtual double roundCost(const QuenchCosts& costs) const = 0;

    /// Where it stands. It has no score before the first round.
    QuenchTrial present;
    double squaredWeights = 0;
    std::uint64_t evaluations = 0; // Of the last round.
};

struct QuenchTask {
    const Problem& problem;
    std::vector<float> weights;
    double decay = 0; // On the summed loss.
    int fold = noFold;
};

/// Levenberg-Marquardt, with the full matrix. A round is an iteration.
[[nodiscard]] std::unique_ptr<Quencher> makeFullQuencher(QuenchTask task);

/// Adam in the eigenbases, which stands for a curvature that is factored by layer. It suits any loss that has a slope.
[[nodiscard]] std::unique_ptr<Quencher> makeFactoredQuencher(QuenchTask task);
constexpr int factoredStepsPerRound = 50;

} // namespace lehr
