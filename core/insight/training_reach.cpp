#include "core/insight/training_reach.h"

#include "core/insight/row_selection.h"

#include <algorithm>
#include <cmath>

namespace lehr {

TrainingReach::TrainingReach(const Samples& training)
    : m_rows(thinned(training, std::clamp(40'000 / training.inputWidth, 200, 3000)))
{
    const Samples probes = thinned(m_rows, 300);
    std::vector<double> gaps;
    for (std::size_t row = 0; row < probes.rowCount(); ++row)
        gaps.push_back(
            squaredDistance(std::span(probes.inputs).subspan(row * probes.inputWidth, probes.inputWidth), false));
    std::ranges::sort(gaps);
    constexpr double leastLimit = 0.15; // In standard deviations: a dense table's every small gap is no warning.
    m_squaredLimit = std::max(1.5 * 1.5 * gaps[gaps.size() * 9 / 10], leastLimit * leastLimit);
}

bool TrainingReach::isFar(std::span<const float> inputs) const
{
    return squaredDistance(inputs, true) > m_squaredLimit;
}

double TrainingReach::squaredDistance(std::span<const float> inputs, bool mayCoincide) const
{
    double nearest = HUGE_VAL;
    for (auto value = m_rows.inputs.begin(); value != m_rows.inputs.end();) {
        double sum = 0;
        for (const float input : inputs)
            sum += std::pow(*value++ - input, 2);
        if (sum > 0 || mayCoincide)
            nearest = std::min(nearest, sum);
    }
    return nearest;
}

} // namespace lehr
