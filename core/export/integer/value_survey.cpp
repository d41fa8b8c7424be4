#include "core/export/integer/value_survey.h"

#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"
#include "core/data/text.h"
#include "core/model/design.h"
#include "core/model/prediction.h"
#include "core/model/reference.h"

#include <lehr/error.h>

#include <fmt/format.h>

namespace lehr {

namespace {

constexpr double mostTurns = 16;
constexpr double widestLogRatio = 20'000; // Then a step of the integer is a third of the smallest value.

ValueRange inputRange(const ExportPlan& plan, std::size_t index)
{
    const Feature& input = plan.model.encoding.inputs[index];
    if (input.isCategory())
        return {0, input.levelCount() - 1.0};
    const ValueRange trained{input.minimum, input.maximum};
    ValueRange range = trained;
    for (std::size_t cell = index; !plan.options.clamp && cell < plan.tableRows.size(); cell += plan.inputs.size()) {
        if (const double value = plan.tableRows[cell]; !input.isLog || value > 0)
            range.include(value);
    }
    range = range.within(trained.widened(1));
    if (input.period > 0)
        range = {std::min(range.low, input.offset), std::max(range.high, input.offset + input.period)};
    return range;
}

bool isWholeInput(const ExportPlan& plan, std::size_t index, const ValueRange& range)
{
    bool isWhole = plan.model.domain ? plan.model.domain->inputs[index].isWhole : !plan.tableRows.empty();
    for (std::size_t cell = index; cell < plan.tableRows.size(); cell += plan.inputs.size())
        isWhole &= !(plan.tableRows[cell] > std::floor(plan.tableRows[cell]));
    return plan.model.encoding.inputs[index].isCategory() || (isWhole && range.width() <= 65535);
}

void checkFitsWord(const Feature& input, const ValueRange& range, bool isWhole)
{
    if (input.levelCount() > largestWord)
        throw InputError(fmt::format("{} has more levels than a 16-bit integer can count.", inQuotes(input.name)));
    if (input.period > 0 && range.width() > mostTurns * input.period)
        throw InputError(fmt::format("{} runs through {:.0f} turns, too many for a 16-bit integer. Reduce it to one "
                                     "turn in the table and train again, or export c.",
                                     inQuotes(input.name), range.width() / input.period));
    if (input.isLog && !isWhole && range.high > widestLogRatio * range.low)
        throw InputError(
            fmt::format("{} runs from {:.3g} to {:.3g} on a log scale, and a 16-bit integer cannot tell its "
                        "small values apart. Train on its logarithm instead, or export c.",
                        inQuotes(input.name), range.low, range.high));
}

/// Every fourth row is a corner of the ranges.
std::vector<double> rowsAllOver(const Encoding& encoding, const std::vector<ValueRange>& ranges, std::size_t count)
{
    RandomSequence random(2);
    std::vector<double> rows;
    for (std::size_t row = 0; row < count; ++row) {
        for (auto range = ranges.begin(); const Feature& input : encoding.inputs) {
            const double share = row % 4 == 0 ? std::round(random.uniform()) : random.uniform();
            const double place = std::lerp(input.toAxis(range->low), input.toAxis(range->high), share);
            rows.push_back(input.isCategory() ? static_cast<double>(random.below(input.levels.size()))
                                              : std::clamp(input.fromAxis(place), range->low, range->high));
            ++range;
        }
    }
    return rows;
}

/// Calls `visit` with a row's number, a group's, a layer's, and that layer's sums in one of its networks.
template <typename Visit>
void visitLayers(const Model& model, const Samples& samples, Visit visit)
{
    for (std::size_t group = 0; group < model.groups.size(); ++group) {
        ReferencePass pass(model.groups[group].topology);
        for (const Weights& member : model.groups[group].members) {
            for (std::size_t row = 0; row < samples.rowCount(); ++row) {
                pass.run(member.values,
                         std::span(samples.inputs).subspan(row * samples.inputWidth, samples.inputWidth));
                for (std::size_t layer = 0; layer < model.groups[group].topology.layers.size(); ++layer)
                    visit(row, group, layer, pass.sums(layer));
            }
        }
    }
}

/// What the usual rows reach and what any row does.
struct Reach {
    ValueRange usual;
    ValueRange any;

    void include(double value, bool isUsual)
    {
        any.include(value);
        if (isUsual)
            usual.include(value);
    }
    /// Rare rows may not cost the usual ones more than a few of their bits, before the function or after it.
    [[nodiscard]] ValueRange kept(const RealFunction& function, double headroom) const
    {
        const ValueRange core = usual.widened(0.02);
        const double widest = 4 * core.through(function).width();
        for (double share = headroom; share > 0.05; share /= 2) {
            if (const ValueRange range = any.widened(0.05).within(core.widened(share));
                range.through(function).width() <= widest)
                return range;
        }
        return core;
    }
};

} // namespace

std::vector<double> contextRows(const ExportPlan& plan, std::span<const ValueRange> ranges, std::size_t most)
{
    const std::size_t count = plan.tableRows.size() / ranges.size();
    std::vector<double> rows;
    for (std::size_t index = 0; index < std::min(count, most); ++index) {
        const auto row =
            std::span(plan.tableRows).subspan(index * count / std::min(count, most) * ranges.size(), ranges.size());
        for (std::size_t input = 0; input < row.size(); ++input) {
            const Feature& feature = plan.model.encoding.inputs[input];
            const double value = std::isnan(row[input]) ? feature.fromAxis(0) : row[input];
            rows.push_back(feature.isCategory() ? value : std::clamp(value, ranges[input].low, ranges[input].high));
        }
    }
    return rows;
}

std::vector<double> likelyRows(const Encoding& encoding, std::size_t count)
{
    RandomSequence random(1);
    std::vector<double> rows;
    for (std::size_t row = 0; row < count; ++row) {
        for (const Feature& input : encoding.inputs) {
            const double bell = 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;
            rows.push_back(input.isCategory() ? static_cast<double>(random.below(input.levels.size()))
                           : input.period > 0 ? input.offset + input.period * random.uniform()
                                              : std::clamp(input.fromAxis(bell), input.minimum, input.maximum));
        }
    }
    return rows;
}

ValueSurvey::ValueSurvey(const ExportPlan& plan, double headroom)
{
    const Model& model = plan.model;
    const std::size_t width = plan.inputs.size();
    for (std::size_t input = 0; input < width; ++input) {
        inputs.push_back(inputRange(plan, input));
        areWhole.push_back(isWholeInput(plan, input, inputs.back()));
        checkFitsWord(model.encoding.inputs[input], inputs.back(), areWhole.back());
    }
    // A sample moves on from lag to lag, so all lags of a column must read its integer alike.
    const int lags = model.encoding.lookback.lags;
    for (std::ptrdiff_t first = 0; lags > 1 && first < std::ssize(inputs); first += lags) {
        const auto own = std::span(inputs).subspan(first, lags);
        std::ranges::fill(own, ValueRange{std::ranges::min(own, {}, &ValueRange::low).low,
                                          std::ranges::max(own, {}, &ValueRange::high).high});
        std::fill_n(areWhole.begin() + first, lags,
                    std::count(areWhole.begin() + first, areWhole.begin() + first + lags, false) == 0
                        && own.front().width() <= 65535);
    }
    const std::size_t count = std::clamp<std::size_t>(60'000'000 / model.weightCount(), 200, 10'000);
    std::vector<double> tried =
        plan.tableRows.empty() ? likelyRows(model.encoding, count) : contextRows(plan, inputs, count);
    usualRows = tried.size() / width;
    std::ranges::copy(rowsAllOver(model.encoding, inputs, std::min<std::size_t>(count / 2, 2000)),
                      std::back_inserter(tried));
    for (std::size_t cell = 0; cell < tried.size(); ++cell)
        tried[cell] = areWhole[cell % width] ? std::round(tried[cell]) : tried[cell];
    const Samples samples = encodeValues(model.encoding, tried);

    std::vector<std::vector<Reach>> reaches(model.groups.size(), std::vector<Reach>(maximumHiddenLayers + 1));
    visitLayers(model, samples, [&](std::size_t row, std::size_t group, std::size_t layer, auto values) {
        for (const double sum : values)
            reaches[group][layer].include(sum, row < usualRows);
    });
    for (const NetworkGroup& group : model.groups) {
        std::vector<ValueRange>& own = sums.emplace_back();
        RealFunction activation;
        for (const Layer& layer : group.topology.layers) {
            activation = [&layer](double x) { return layer.activation.value(x); };
            own.push_back(reaches[sums.size() - 1][own.size()].kept(activation, headroom));
        }
        const ValueRange last = own.back().through(activation);
        outputNeurons = {std::min(outputNeurons.low, last.low), std::max(outputNeurons.high, last.high)};
    }

    const Predictions predicted = predictSamples(model, samples);
    std::vector<Reach> outputs(predicted.width);
    for (std::size_t cell = 0; cell < predicted.values.size(); ++cell)
        outputs[cell % predicted.width].include(predicted.values[cell], cell / predicted.width < usualRows);
    for (const Reach& output : outputs) {
        predictions.push_back(output.kept(std::identity(), headroom));
        spans.push_back(model.lead().topology.softmax ? 1 : output.usual.widened(0).width());
    }
    std::vector<bool> saturates(samples.rowCount());
    visitLayers(model, samples, [&](std::size_t row, std::size_t group, std::size_t layer, auto values) {
        const auto [lowest, highest] = std::ranges::minmax(values);
        saturates[row] = saturates[row] || lowest < sums[group][layer].low || highest > sums[group][layer].high;
    });
    const auto isHeld = [](double value, const ValueRange& range) { return value >= range.low && value <= range.high; };
    for (std::size_t row = 0; row < samples.rowCount(); ++row) {
        if (row >= usualRows && (saturates[row] || !std::ranges::equal(predicted.row(row), predictions, isHeld)))
            continue;
        std::ranges::copy(std::span(tried).subspan(row * width, width), std::back_inserter(rows));
        std::ranges::copy(predicted.row(row), std::back_inserter(expected));
    }
}

} // namespace lehr
