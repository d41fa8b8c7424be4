#include "core/model/monotonic.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

/// 1 if the function never falls, and -1 if it never rises. It is tried finely near 0, and coarsely up to 1e17.
int directionOfActivation(const Expression& activation)
{
    const auto refuse = [&](const std::string& reason) {
        throw InputError(fmt::format("The activation {} {}, so it cannot keep the prediction increasing or decreasing. "
                                     "Choose one that only rises, such as tanh, softplus or relu.",
                                     activation.text(), reason));
    };
    if (!activation.constants().empty())
        refuse("may learn any shape");
    int direction = 0;
    for (int step = -4000; step < 4000; ++step) {
        const double x = std::sinh(step / 100.0);
        const double value = activation.value(x);
        const double rise = activation.value(std::sinh((step + 1) / 100.0)) - value;
        if (std::isnan(value))
            refuse("is undefined for some values");
        if (std::isnan(rise) || std::abs(rise) <= 1e-12 * (1 + std::abs(value)))
            continue;
        if (rise * direction < 0)
            refuse(fmt::format("turns round near x = {:.2g}", x));
        direction = rise > 0 ? 1 : -1;
    }
    return direction < 0 ? -1 : 1;
}

} // namespace

std::vector<float> parameterSigns(const Topology& topology)
{
    if (topology.directions.empty())
        return {};
    std::vector<float> signs(topology.weightCount());
    std::vector<int>
        trends; // How each value that a layer reads changes as the targets are to rise. 0 if it has no part.
    for (const int input : topology.directInputs()) {
        if (topology.hasInputScales)
            signs[topology.inputScales().at(trends.size())] = static_cast<float>(std::abs(topology.directions[input]));
        trends.push_back(topology.directions[input]);
    }
    for (auto height = topology.curveHeights().in(signs).begin(); const Curve& curve : topology.stage.curves) {
        const int direction = trends.emplace_back(topology.directions[curve.input]);
        for (int ramp = 0; std::cmp_less(ramp, curve.rampCount()); ++ramp)
            *height++ = static_cast<float>(std::abs(direction) * (ramp < curve.origin ? -1 : 1));
    }
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const int direction = directionOfActivation(topology.layers[layer].activation);
        const int width = topology.layers[layer].width;
        const bool isTargets = layer + 1 == topology.layers.size() && !topology.softmax;
        const ParameterBlock weights = topology.weights(layer);
        std::vector<int> next(width);
        for (int unit = 0; unit < width; ++unit) {
            // Every other hidden unit falls. If all rose, relu could only make curves that bend upwards. Of two
            // classes, the second rises.
            next[unit] = isTargets || (width - unit) % 2 == 1 ? 1 : -1;
            for (std::size_t input = 0; input < trends.size(); ++input)
                signs[weights.at(unit, input)] = static_cast<float>(next[unit] * direction * trends[input]);
        }
        trends = std::move(next);
    }
    return signs;
}

} // namespace lehr
