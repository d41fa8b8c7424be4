#include "core/train/anneal/moves.h"

#include <cmath>

namespace lehr {

MoveSettings::MoveSettings(const RunContext& run)
    : startTemperature(run.options.startTemperature.value_or(1))
    , stopTemperature(run.options.stopTemperature.value_or(1e-4 * startTemperature))
    , curve(run.options.cooling ? CoolingPass::Curve::Geometric : CoolingPass::Curve::Cosine)
    , firstPassRounds(10)
    , stepSize(0.02)
    , stepSizeRange(3)
    , hotNoise(0.05)
{
    if (run.problem.moves == MoveKind::Blind) {
        // Above 2 or so a chain wanders freely, and below it settles. Fine integers start near their best already.
        const int largest = run.problem.largestInteger;
        const double integerStart = largest > 7 ? 0.3 : 3;
        startTemperature = run.options.startTemperature.value_or(largest == 0 ? 10 : integerStart);
        stopTemperature = run.options.stopTemperature.value_or(startTemperature / 10);
        curve = CoolingPass::Curve::Geometric;
        stepSize = 0.1;
    }
    if (run.options.cooling)
        firstPassRounds = std::max(std::log(startTemperature / stopTemperature) / std::log(*run.options.cooling), 1.0);

    // A neuron's sum moves by the step times its inputs' count, so wide layers need smaller steps.
    int widest = 32;
    for (std::size_t layer = 0; layer < run.problem.topology.layers.size(); ++layer)
        widest = std::max(widest, run.problem.topology.fanIn(layer));
    stepSize *= std::pow(32.0 / widest, 0.75);
}

float MoveSettings::drawStepSize(RandomSequence& random) const
{
    return static_cast<float>(stepSize * std::pow(stepSizeRange, 2 * random.uniform() - 1));
}

} // namespace lehr
