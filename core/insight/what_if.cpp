#include "core/insight/what_if.h"

#include "core/compute/network_outputs.h"
#include "core/data/encode_table.h"

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr double whatIfMargin = 0.08; // Of the trained range, on each side.

/// The ends of a number's axis, as its neuron sees them.
std::pair<double, double> whatIfAxis(const Feature& input)
{
    const double low = input.toAxis(input.minimum);
    const double high = input.toAxis(input.maximum);
    const double margin = high > low ? whatIfMargin * (high - low) : 1;
    return {low - margin, high + margin};
}

} // namespace

double WhatIfExplorer::valueAlong(std::size_t input, double share) const
{
    constexpr double snapShare = 0.015;
    for (const double level : m_model.domain->inputs[input].levels) {
        if (std::abs(shareAlong(input, level) - share) < snapShare)
            return level;
    }
    const Feature& feature = m_model.encoding.inputs[input];
    const auto [low, high] = whatIfAxis(feature);
    return feature.rounded(feature.fromAxis(std::lerp(low, high, share)), 4);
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
        Ground ground = m_model.domain->strangeness(encoding, row) > 1 ? Ground::FarFromRows : Ground::Trained;
        for (std::size_t index = 0; index < row.size(); ++index) {
            const Feature& input = encoding.inputs[index];
            const std::vector<double>& levels = m_model.domain->inputs[index].levels;
            const auto isAtValue = [&](double level) {
                return std::abs(level - row[index]) <= 1e-4 * (input.maximum - input.minimum);
            };
            if (!input.isCategory() && !input.covers(row[index]))
                ground = Ground::OutsideRange;
            else if (!levels.empty() && std::ranges::none_of(levels, isAtValue))
                ground = std::max(ground, Ground::BetweenLevels);
        }
        values.insert(values.end(), row.begin(), row.end());
        grounds.push_back(ground);
    }
    const Samples samples = encodeValues(encoding, values);
    Predictions predictions = predictSamples(m_model, samples);
    addUsualIntervals(predictions, m_model, samples);
    return {std::move(rows), std::move(predictions), std::move(grounds)};
}

WhatIf WhatIfExplorer::sweep(const InputValues& row, std::size_t input, int steps) const
{
    const Feature& feature = m_model.encoding.inputs[input];
    std::vector<InputValues> rows(feature.isCategory() ? feature.levelCount() : steps, row);
    for (int step = 0; step < std::ssize(rows); ++step)
        rows[step][input] = feature.isCategory() ? step : valueAlong(input, step / (steps - 1.0));
    return ask(std::move(rows));
}

WhatIf WhatIfExplorer::grid(const InputValues& row, std::size_t along, std::size_t across, int steps) const
{
    const auto valueAt = [&](std::size_t input, std::size_t step) {
        const auto [low, high] = whatIfAxis(m_model.encoding.inputs[input]);
        return m_model.encoding.inputs[input].fromAxis(std::lerp(low, high, static_cast<double>(step) / (steps - 1)));
    };
    std::vector<InputValues> rows(static_cast<std::size_t>(steps) * steps, row);
    for (std::size_t cell = 0; cell < rows.size(); ++cell) {
        rows[cell][along] = valueAt(along, cell % steps);
        rows[cell][across] = valueAt(across, cell / steps);
    }
    return ask(std::move(rows));
}

std::pair<double, double> WhatIfExplorer::endsOfAxis(std::size_t input) const
{
    const Feature& feature = m_model.encoding.inputs[input];
    const auto [low, high] = whatIfAxis(feature);
    return {feature.fromAxis(low), feature.fromAxis(high)};
}

Scenario WhatIfExplorer::scenarioOf(const InputValues& row, std::string name) const
{
    Scenario scenario{std::move(name)};
    for (auto value = row.begin(); const Feature& input : m_model.encoding.inputs) {
        if (input.isCategory())
            scenario.labels[input.name] = input.levels[static_cast<std::size_t>(*value++)];
        else
            scenario.numbers[input.name] = *value++;
    }
    return scenario;
}

InputValues WhatIfExplorer::rowOf(const Scenario& scenario) const
{
    InputValues row = typicalRow();
    for (auto value = row.begin(); const Feature& input : m_model.encoding.inputs) {
        const auto number = scenario.numbers.find(input.name);
        const auto label = scenario.labels.find(input.name);
        const auto level =
            label == scenario.labels.end() ? input.levels.end() : std::ranges::find(input.levels, label->second);
        if (level != input.levels.end())
            *value = static_cast<double>(level - input.levels.begin());
        else if (number != scenario.numbers.end() && !input.isCategory() && std::isfinite(input.toAxis(number->second)))
            *value = number->second;
        ++value;
    }
    return row;
}

} // namespace lehr
