#include "core/train/race/screening.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace lehr {
namespace {

constexpr std::size_t screenedRows = 8192;
constexpr int screenedOutputs = 8;
/// A standardised input is cut here, into bins that hold about as many rows each if it is normal.
constexpr std::array binEdges{-1.0F, -0.4F, 0.0F, 0.4F, 1.0F};

using Signal = std::vector<float>; // A number for each row, standardised.

Signal standardised(Signal values)
{
    const auto count = static_cast<float>(values.size());
    const float mean = std::reduce(values.begin(), values.end()) / count;
    for (float& value : values)
        value -= mean;
    const float spread = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0F) / count);
    for (float& value : values)
        value /= spread + 1e-20F;
    return values;
}

/// How far the bins' means differ. If they do only by chance, it has a chi-squared distribution.
float contrastOf(const std::vector<std::uint8_t>& bins, const Signal& signal)
{
    std::array<float, binEdges.size() + 1> sums{};
    std::array<float, binEdges.size() + 1> counts{};
    for (std::size_t row = 0; row < bins.size(); ++row) {
        sums[bins[row]] += signal[row];
        ++counts[bins[row]];
    }
    return std::inner_product(sums.begin(), sums.end(), counts.begin(), 0.0F, std::plus(),
                              [](float sum, float count) { return sum * sum / std::max(count, 1.0F); });
}

} // namespace

std::vector<int> tellingInputs(const Samples& rows, std::size_t most)
{
    std::vector<std::size_t> used;
    for (std::size_t row = 0; row < rows.rowCount() && used.size() < screenedRows; ++row) {
        if (rows.folds[row] != 0)
            used.push_back(row);
    }
    // Two inputs that act only together leave the mean alone, but change the spread.
    std::vector<Signal> signals;
    for (int output = 0; output < std::min(rows.outputWidth, screenedOutputs); ++output) {
        Signal values(used.size());
        std::ranges::transform(used, values.begin(),
                               [&](std::size_t row) { return rows.targets[row * rows.outputWidth + output]; });
        signals.push_back(values = standardised(values));
        std::ranges::transform(values, values.begin(), [](float value) { return std::abs(value); });
        signals.push_back(standardised(values));
    }

    std::vector<std::vector<std::uint8_t>> bins(rows.inputWidth, std::vector<std::uint8_t>(used.size()));
    for (std::size_t place = 0; place < used.size(); ++place) {
        for (int input = 0; input < rows.inputWidth; ++input) {
            const float value = rows.inputs[used[place] * rows.inputWidth + input];
            bins[input][place] = std::ranges::count_if(binEdges, [value](float edge) { return value > edge; });
        }
    }
    // Chance lets about five inputs pass this, which does less harm than missing one.
    const double chance = 6 + 2.4 * std::log(static_cast<double>(rows.inputWidth * signals.size()) / 5);
    std::vector<std::pair<float, int>> telling;
    for (int input = 0; input < rows.inputWidth; ++input) {
        float contrast = 0;
        for (const Signal& signal : signals)
            contrast = std::max(contrast, contrastOf(bins[input], signal));
        if (contrast > chance)
            telling.emplace_back(contrast, input);
    }
    std::ranges::sort(telling, std::greater());
    std::vector<int> inputs;
    for (const auto& [contrast, input] : std::span(telling).first(std::min(most, telling.size())))
        inputs.push_back(input);
    std::ranges::sort(inputs);
    return inputs;
}

} // namespace lehr
