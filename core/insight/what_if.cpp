#include "core/insight/what_if.h"

#include "core/compute/nearest_row.h"
#include "core/data/encode_table.h"
#include "core/data/transform.h"
#include "core/insight/row_selection.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace lehr {
namespace {

constexpr double whatIfMargin = 0.15; // Of the trained range, on each side.

constexpr std::size_t mostNumericLevels = 12;

/// To so many digits of the input's range, which hides the rounding errors of floats.
double roundedValue(const Feature& input, double value, int digits)
{
    const double size = input.isLog ? value : input.maximum - input.minimum;
    if (input.isCategory() || !(size > 0))
        return value;
    const double steps = std::pow(10, digits - 1 - std::floor(std::log10(size)));
    return std::round(value * steps) / steps + 0.0; // Never -0.
}

double decodedValue(const Transform& input, const float* neurons)
{
    return std::clamp(roundedValue(input.feature(), input.decode(neurons), 6), input.low(), input.high());
}

InputValues decodeInputs(const Encoding& encoding, const float* neurons)
{
    InputValues values;
    for (const Transform& input : transformsOf(encoding.inputs))
        values.push_back(decodedValue(input, neurons));
    return values;
}

/// The values of a number that is set to a few levels, each in several rows. None for any other input.
std::vector<double> numericLevels(const Transform& input, const Samples& rows)
{
    const std::size_t most = input.feature().isCategory() ? 0 : std::min(mostNumericLevels, rows.rowCount() / 3);
    std::set<double> levels;
    for (std::size_t row = 0; row < rows.rowCount() && levels.size() <= most; ++row)
        levels.insert(decodedValue(input, &rows.inputs[row * rows.inputWidth]));
    return levels.size() <= most ? std::vector(levels.begin(), levels.end()) : std::vector<double>();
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
    , m_relations(m_model.encoding, training)
    , m_typicalRow(centralRow(m_model.encoding, m_rows))
    , m_farDistance(farDistance(m_rows))
{
    for (const Transform& input : transformsOf(m_model.encoding.inputs))
        m_levels.push_back(numericLevels(input, m_rows));
}

double WhatIfExplorer::valueAlong(std::size_t input, double share) const
{
    constexpr double snapShare = 0.015;
    for (const double level : m_levels[input]) {
        if (std::abs(shareAlong(input, level) - share) < snapShare)
            return level;
    }
    const Feature& feature = m_model.encoding.inputs[input];
    const auto [low, high] = whatIfAxis(feature);
    return roundedValue(feature, feature.fromAxis(std::lerp(low, high, share)), 4);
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
        Ground ground = Ground::Trained;
        for (std::size_t index = 0; index < row.size(); ++index) {
            const Feature& input = encoding.inputs[index];
            const auto isAtValue = [&](double level) {
                return std::abs(level - row[index]) <= 1e-4 * (input.maximum - input.minimum);
            };
            if (!input.isCategory() && !input.covers(row[index]))
                ground = Ground::OutsideRange;
            else if (!m_levels[index].empty() && std::ranges::none_of(m_levels[index], isAtValue))
                ground = std::max(ground, Ground::BetweenLevels);
        }
        values.insert(values.end(), row.begin(), row.end());
        grounds.push_back(ground);
    }
    const Samples samples = encodeValues(encoding, values);
    const std::vector<double> distances = distancesToNearest(m_rows, withoutEmbedded(samples, encoding));
    const std::vector<bool> areImpossible = m_relations.areImpossible(samples);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (distances[row] > m_farDistance || areImpossible[row])
            grounds[row] = std::max(grounds[row], Ground::FarFromRows);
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
