#pragma once

#include "core/train/anneal/schedule.h"
#include "core/train/method.h"

namespace lehr {

/// The settings of one kind of move, with the user's options over the defaults.
struct MoveSettings {
    explicit MoveSettings(const RunContext& run);

    [[nodiscard]] CoolingPass pass(double rounds) const { return {startTemperature, stopTemperature, rounds, curve}; }
    /// The thermal noise at a temperature, relative to the step. It dies away sooner than the step does.
    [[nodiscard]] double noise(double temperature) const { return hotNoise * temperature * temperature; }
    [[nodiscard]] float drawStepSize(RandomSequence& random) const;

    double startTemperature;
    double stopTemperature;
    CoolingPass::Curve curve;
    double firstPassRounds;
    double stepSize; // At temperature 1, in the middle of the range that chains draw theirs from.
    double stepSizeRange;
    double hotNoise;
};

} // namespace lehr
