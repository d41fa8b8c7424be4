#include "core/model/plan_input_stage.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lehr {
namespace {

constexpr std::size_t knotRows = 8192;

/// The knots are quantiles. A value that many rows share counts only up to one gap's worth of them, which leaves the
/// other knots for where the input varies.
Curve curveAmong(std::vector<float> values, int input, int knots)
{
    std::ranges::sort(values);
    const float median = values[values.size() / 2];
    const std::size_t mostAlike = std::max<std::size_t>(values.size() / (2 * static_cast<std::size_t>(knots)), 1);
    std::vector<float> thinned;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (index < mostAlike || values[index] != values[index - mostAlike])
            thinned.push_back(values[index]);
    }
    Curve curve{input};
    for (std::size_t index = 0; std::cmp_less(index, knots); ++index) {
        const float knot = thinned[index * (thinned.size() - 1) / (knots - 1)];
        // In a narrower gap, floats could not tell where on the ramp a value lies.
        if (curve.knots.empty() || knot - curve.knots.back() > 1e-3F * std::abs(knot) + 1e-5F)
            curve.knots.push_back(knot);
    }
    const auto distance = [median](float knot) { return std::abs(knot - median); };
    curve.origin = static_cast<int>(std::ranges::min_element(curve.knots, {}, distance) - curve.knots.begin());
    return curve;
}

} // namespace

InputStage planInputStage(const Dataset& dataset, const CurveRules& rules)
{
    const Samples& rows = dataset.training;
    InputStage stage;
    int next = 0;
    for (const Feature& feature : dataset.encoding.inputs) {
        const int input = std::exchange(next, next + feature.width());
        for (int neuron = input; neuron < next && (feature.isEmbedded || feature.isUnread); ++neuron)
            stage.indirect.push_back(neuron);
        if (feature.isEmbedded && dataset.encoding.bound.width == 0) {
            stage.embeddings.push_back({input, feature.levelCount()});
            // A level with few rows cannot settle many numbers.
            const bool isSparse = rows.rowCount() < 10 * feature.levels.size();
            stage.embeddingWidth = std::max(stage.embeddingWidth, isSparse ? 4 : 8);
        }
        if (rules.knots == 0 || feature.isCategory() || feature.period > 0 || feature.isUnread)
            continue;
        std::vector<float> values(std::min(rows.rowCount(), knotRows));
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = rows.inputs[row * rows.inputWidth + input];
        const Curve curve = curveAmong(std::move(values), input, rules.knots);
        if (curve.knots.size() < 3)
            continue;
        stage.curves.insert(stage.curves.end(), rules.perInput, curve);
        if (rules.replaceInput)
            stage.indirect.push_back(input);
    }
    return stage;
}

} // namespace lehr
