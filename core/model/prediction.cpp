#include "core/model/prediction.h"

#include "core/data/encode_table.h"
#include "core/data/text.h"
#include "core/data/transform.h"
#include "core/model/reference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <limits>
#include <thread>

namespace lehr {
namespace {

/// Fills rows `first` up to `last` of `values`.
void predictRowRange(const Model& model, const Samples& samples, std::size_t first, std::size_t last,
                     std::span<double> values)
{
    const std::size_t outputCount = model.encoding.outputWidth();
    const auto networks = static_cast<double>(model.networkCount());
    std::vector<double> means((last - first) * outputCount);
    std::vector<double> outputs(outputCount);
    for (const NetworkGroup& group : model.groups) {
        ReferencePass pass(group.topology);
        for (const Weights& member : group.members) {
            for (std::size_t row = first; row < last; ++row) {
                const auto inputs = std::span(samples.inputs).subspan(row * samples.inputWidth, samples.inputWidth);
                std::ranges::copy(pass.run(member.values, inputs), outputs.begin());
                if (group.topology.softmax)
                    applySoftmax(outputs);
                for (std::size_t i = 0; i < outputCount; ++i)
                    means[(row - first) * outputCount + i] += outputs[i] / networks;
            }
        }
    }
    const std::vector<Transform> targets = transformsOf(model.encoding.targets);
    const std::size_t width = model.encoding.predictionWidth();
    for (std::size_t row = first; row < last; ++row) {
        const double* const mean = &means[(row - first) * outputCount];
        for (std::size_t i = 0; i < width; ++i)
            values[row * width + i] = model.encoding.task == Task::Regression ? targets[i].decode(mean) : mean[i];
    }
}

} // namespace

bool Predictions::isPredicted(std::size_t index) const
{
    return std::ranges::all_of(row(index), [](double value) { return std::isfinite(value); });
}

std::optional<std::size_t> Predictions::classOf(std::size_t index) const
{
    if (!isPredicted(index))
        return std::nullopt;
    const auto probabilities = row(index);
    if (threshold)
        return probabilities.back() >= *threshold ? 1 : 0;
    return std::ranges::max_element(probabilities) - probabilities.begin();
}

std::vector<std::size_t> Predictions::setOf(std::size_t index) const
{
    const double least = std::min(leastInSet.value_or(1), std::ranges::max(row(index)));
    std::vector<std::size_t> levels;
    for (std::size_t level = 0; level < width; ++level) {
        if (row(index)[level] >= least)
            levels.push_back(level);
    }
    return levels;
}

Predictions predictSamples(const Model& model, const Samples& samples)
{
    constexpr std::size_t weightsWorthAThread = 500'000;
    const std::size_t rows = samples.rowCount();
    const std::size_t work = rows * model.multiplyAddCount();
    const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t parts = std::clamp<std::size_t>(work / weightsWorthAThread, 1, cores);

    Predictions predictions{.width = static_cast<std::size_t>(model.encoding.predictionWidth()),
                            .threshold = model.threshold};
    predictions.values.resize(rows * predictions.width);
    const auto predictPart = [&](std::size_t part) {
        predictRowRange(model, samples, rows * part / parts, rows * (part + 1) / parts, predictions.values);
    };
    std::vector<std::future<void>> others;
    for (std::size_t part = 1; part < parts; ++part)
        others.push_back(std::async(std::launch::async, predictPart, part));
    predictPart(0);
    for (std::future<void>& other : others)
        other.get();
    return predictions;
}

Predictions inTableOrder(const Predictions& usable, const EncodedTable& encoded)
{
    const std::size_t rows = usable.rowCount() + encoded.skippedRows;
    Predictions predictions{.width = usable.width,
                            .warnings = encoded.warnings,
                            .threshold = usable.threshold,
                            .leastInSet = usable.leastInSet};
    if (usable.ends)
        predictions.ends.emplace(2 * rows * usable.width);
    for (std::size_t cell = 0; usable.ends && cell < usable.ends->size(); ++cell) {
        const std::size_t width = 2 * usable.width;
        (*predictions.ends)[encoded.samples.tableRows[cell / width] * width + cell % width] = (*usable.ends)[cell];
    }
    predictions.warnings.insert(predictions.warnings.end(), usable.warnings.begin(), usable.warnings.end());
    predictions.values.assign(rows * usable.width, std::numeric_limits<double>::quiet_NaN());
    std::size_t failed = 0;
    for (std::size_t row = 0; row < usable.rowCount(); ++row) {
        if (usable.isPredicted(row))
            std::ranges::copy(usable.row(row), &predictions.values[encoded.samples.tableRows[row] * usable.width]);
        else
            ++failed;
    }
    if (failed > 0)
        predictions.warnings.push_back(
            {"not-finite", fmt::format("The network has no finite output for {}.", counted(failed, "row"))});
    return predictions;
}

} // namespace lehr
