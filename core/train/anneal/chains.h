#pragma once

#include "core/compute/population.h"
#include "core/train/method.h"

namespace lehr {

/// A chain above this energy is beyond saving. Predicting the mean has an energy of about 1.
constexpr double brokenEnergy = 1000;
constexpr float stepAfterBreaking = 0.7F; // Times the step size before.

/// A population as a trainer sees it: each chain's settings, and where it stood after the last round.
class Chains {
public:
    Chains(RunContext& run, int size);

    [[nodiscard]] int size() const { return m_population.size(); }
    [[nodiscard]] ChainControl& control(int chain) { return m_controls[chain]; }
    [[nodiscard]] const Standing& standing(int chain) const { return m_standings[chain]; }
    /// Over the rows of its fold.
    [[nodiscard]] double validationEnergy(int chain) const { return m_validationEnergies[chain]; }

    void startAtRandom(int chain);
    /// Rounds them first, if the problem's weights are integers and these are not.
    void startFrom(int chain, const Weights& weights);
    /// Each target takes its source's state, scores and step size, and keeps its own random numbers.
    void clone(std::span<const Clone> clones);

    /// One round at this temperature; the first call only scores the chains. False if it was interrupted.
    /// Without `scores`, the standings stay as they were.
    bool advance(double temperature, double noise, bool scores = true);
    void setStepsPerRound(std::uint32_t steps) { m_stepsPerRound = steps; }

    /// Makes a chain the best network of one of the model's members.
    void promote(int chain, int member);
    /// Nothing if the chain was lost with its device.
    [[nodiscard]] std::optional<std::vector<float>> weights(int chain);
    /// The multiply-adds of one compute unit in a round: a measure of time that does not read the clock.
    [[nodiscard]] double roundCost() const;
    void reportSpread(HistoryPoint& point) const;

private:
    RunContext& m_run;
    Population m_population;
    std::vector<ChainControl> m_controls;
    std::vector<Standing> m_standings;
    std::vector<double> m_validationEnergies;
    std::vector<std::size_t> m_foldSizes;
    std::uint32_t m_stepsPerRound;
    std::uint64_t m_steps = 0;
    bool m_hasStarted = false;
};

/// The steps between two selections: enough for scoring to be a small part of the work.
[[nodiscard]] std::uint32_t stepsPerRound(const Problem& problem);

} // namespace lehr
