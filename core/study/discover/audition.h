#pragma once

#include "core/compute/engine_factory.h"
#include "core/data/random_sequence.h"
#include "core/model/training_options.h"

#include <stop_token>

namespace lehr {

/// One activation's turn in a search.
struct Audition {
    Expression activation;
    /// Some of its chains start from these, which may be those of another activation; then afterwards, its best.
    std::vector<float> weights = {};
    bool hasOwnWeights = false; // Otherwise its constants start afresh.
    double energy = HUGE_VAL;   // On the validation rows.
};

/// Trains many activations at once on one device's general program, so that nothing is compiled.
class Auditions {
public:
    /// The problem has the network and the rows. Its first fold validates.
    Auditions(Problem problem, TrainingOptions options, DeviceInfo device, EngineFactory makeEngine,
              std::uint64_t seed);

    /// So many auditions keep the device busy.
    [[nodiscard]] std::size_t batchSize() const;
    /// Each gets so many chains, which cool once. False if it was told to stop first. A device's failure throws.
    bool run(std::span<Audition> auditions, int chains, int steps, const std::function<bool()>& mustStop);

private:
    bool runAlike(std::span<Audition* const> auditions, int chains, int steps, const std::function<bool()>& mustStop);

    Problem m_problem;
    TrainingOptions m_options;
    DeviceInfo m_device;
    EngineFactory m_makeEngine;
    RandomSequence m_random;
};

} // namespace lehr
