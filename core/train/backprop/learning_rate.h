#pragma once

#include "core/compute/batch/batch_engine.h"
#include "core/model/training_options.h"

namespace lehr {

/// The optimiser's settings as a run goes on. `progress` runs from 0 to 1 over the run.
class LearningRate {
public:
    LearningRate(const TrainingOptions& options, std::size_t rowCount);

    [[nodiscard]] double at(double progress) const;
    [[nodiscard]] StepRule rule(double progress, std::uint64_t optimiserSteps, std::size_t batchRows) const;

    [[nodiscard]] bool hasPenalty() const { return m_l1 > 0 || m_l2 > 0; }
    /// What L1 and L2 add to the energy.
    [[nodiscard]] double penalty(const Topology& topology, std::span<const float> weights) const;

    /// Fits the whole schedule, from this rate down, into what is left of the run.
    void restart(double progress, std::optional<double> rate = {});

private:
    bool m_isAdam;
    Schedule m_schedule;
    double m_startRate;
    double m_momentum;
    double m_l1; // Both on the mean loss.
    double m_l2;
    double m_origin = 0;
};

} // namespace lehr
