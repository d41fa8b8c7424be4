#include "core/insight/what_if.h"

#include "core/compute/nearest_row.h"
#include "core/data/encode_table.h"
#include "core/data/transform.h"
#include "core/insight/row_selection.h"

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr double whatIfMargin = 0.15; // Of the trained range, on each side.

InputValues decodeInputs(const Encoding& encoding, const float* neurons)
{
    InputValues values;
    for (const Transform& input : transformsOf(encoding.inputs))
        values.push_back(std::clamp(input.decode(neurons), input.low(), input.high()));
    return values;
}

InputValues centralRow(const Encoding& encoding, const Samples& rows)
{
    const std::size_t width = rows.inputWidth;
    std::vector<double> means(width);
    for (std::size_t index = 0; index < rows.inputs.size(); ++index)
        means[index % width] += rows.inputs[index] / static_cast<double>(rows.rowCount());
    std::vector<double> distances(rows.rowCount());
    for (std::size_t index = 0; index < rows.inputs.size(); ++index)
        distances[index / width] += std::pow(rows.inputs[index] - means[index % width], 2);
    return decodeInputs(encoding, &rows.inputs[width * (std::ranges::min_element(distances) - distances.begin())]);
}

/// Well beyond the distance at which most rows find a neighbour.
double farDistance(const Samples& rows)
{
    constexpr double least = 0.15; // In standard deviations: a dense table's every small gap is no warning.
    const std::size_t stride = std::max<std::size_t>(rows.rowCount() / 300, 5);
    std::vector<std::size_t> probes;
    std::vector<std::size_t> others;
    for (std::size_t row = 0; row < rows.rowCount(); ++row)
        (row % stride == 0 ? probes : others).push_back(row);
    if (others.empty())
        return least;
    std::vector<double> gaps = distancesToNearest(selectRows(rows, others), selectRows(rows, probes));
    std::ranges::sort(gaps);
    return std::max(1.5 * gaps[gaps.size() * 9 / 10], least);
}

/// The ends of a number's axis, as its neuron sees them.
std::pair<double, double> whatIfAxis(const Feature& input)
{
    const double low = input.toAxis(input.minimum);
    const double high = input.toAxis(input.maximum);
    const double margin = high > low ? whatIfMargin * (high - low) : 1;
    return {low - margin, high + margin};
}

} // namespace

WhatIfExplorer::WhatIfExplorer(Model model, const Samples& training)
    : m_model(std::move(model))
    , m_rows(
          withoutEmbedded(thinned(training, std::clamp(100'000 / training.inputWidth, 200, 10'000)), m_model.encoding))
    , m_typicalRow(centralRow(m_model.encoding, m_rows))
    , m_farDistance(farDistance(m_rows))
{
}

double WhatIfExplorer::valueAlong(std::size_t input, double share) const
{
    const auto [low, high] = whatIfAxis(m_model.encoding.inputs[input]);
    return m_model.encoding.inputs[input].fromAxis(std::lerp(low, high, share));
}

double WhatIfExplorer::shareAlong(std::size_t input, double value) const
{
    const auto [low, high] = whatIfAxis(m_model.encoding.inputs[input]);
    return (m_model.encoding.inputs[input].toAxis(value) - low) / (high - low);
}

WhatIf WhatIfExplorer::ask(std::vector<InputValues> rows) const
{
    using Ground = WhatIf::Ground;
    const Encoding& encoding = m_model.encoding;
    std::vector<double> values;
    std::vector<Ground> grounds;
    for (const InputValues& row : rows) {
        bool isOutside = false;
        for (auto value = row.begin(); const Feature& input : encoding.inputs) {
            values.push_back(*value);
            isOutside |= !input.isCategory() && !input.covers(*value);
            ++value;
        }
        grounds.push_back(isOutside ? Ground::OutsideRange : Ground::Trained);
    }
    const Samples samples = encodeValues(encoding, values);
    const std::vector<double> distances = distancesToNearest(m_rows, withoutEmbedded(samples, encoding));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (grounds[row] == Ground::Trained && distances[row] > m_farDistance)
            grounds[row] = Ground::FarFromRows;
    }
    return {std::move(rows), predictSamples(m_model, samples), std::move(grounds)};
}

WhatIf WhatIfExplorer::sweep(const InputValues& row, std::size_t input, int steps) const
{
    const Feature& feature = m_model.encoding.inputs[input];
    std::vector<InputValues> rows(feature.isCategory() ? feature.levelCount() : steps, row);
    for (int step = 0; step < std::ssize(rows); ++step)
        rows[step][input] = feature.isCategory() ? step : valueAlong(input, step / (steps - 1.0));
    return ask(std::move(rows));
}

} // namespace lehr
