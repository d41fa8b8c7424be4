#include "core/model/metrics.h"

#include "core/data/encode_table.h"
#include "core/model/chance.h"
#include "core/model/prediction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

namespace lehr {
namespace {

struct ErrorSums {
    double count = 0;
    double squared = 0;
    double absolute = 0;
    double largest = 0;
    double spread = 0; // The squared error of the true values' own mean.

    void add(const Feature& target, double predicted, double actual, double mean)
    {
        const double size = std::isfinite(predicted) ? std::abs(target.difference(predicted, actual)) : HUGE_VAL;
        ++count;
        squared += size * size;
        absolute += size;
        largest = std::max(largest, size);
        spread += std::pow(target.difference(actual, mean), 2);
    }

    [[nodiscard]] Errors errors() const
    {
        return {std::sqrt(squared / count), absolute / count, largest, spread > 0 ? 1 - squared / spread : notMeasured};
    }
};

double meanOfTarget(const BoundFeature& target, const Samples& samples)
{
    if (const Feature& feature = target.feature(); feature.period > 0) {
        std::complex<double> direction;
        for (const std::uint32_t row : samples.tableRows)
            direction += std::polar(1.0, feature.toAxis(target.number(row)));
        return feature.fromAxis(std::arg(direction));
    }
    // Summed as offsets from the first, so that a constant target has exactly no spread.
    const double first = target.number(samples.tableRows.front());
    double sum = 0;
    for (const std::uint32_t row : samples.tableRows)
        sum += target.number(row) - first;
    return first + sum / static_cast<double>(samples.rowCount());
}

/// For classes, `target` is null.
double coverageOf(const Predictions& predictions, const Samples& samples, const BoundFeature* target, std::size_t index)
{
    double covered = 0;
    for (std::size_t row = 0; row < samples.rowCount(); ++row) {
        if (!target) {
            for (const std::size_t level : predictions.setOf(row))
                covered += samples.targets[row * predictions.width + level];
            continue;
        }
        const auto [low, high] = predictions.endsOf(row, index);
        const double predicted = predictions.row(row)[index];
        const double miss = target->feature().difference(target->number(samples.tableRows[row]), predicted);
        covered += miss >= low - predicted && miss <= high - predicted ? 1 : 0;
    }
    return covered / static_cast<double>(samples.rowCount());
}

ErrorProfile profileOf(std::vector<double> errors)
{
    constexpr std::size_t mostQuantiles = 100;
    const auto rows = static_cast<double>(errors.size());
    ErrorProfile profile{.bias = std::reduce(errors.begin(), errors.end()) / rows};
    std::ranges::transform(errors, errors.begin(), [](double error) { return std::abs(error); });
    profile.independentRows = rows * independentShare(errors);
    std::ranges::sort(errors);
    const std::size_t count = std::min(errors.size(), mostQuantiles);
    for (std::size_t index = 0; index < count; ++index)
        profile.sizes.push_back(
            static_cast<float>(std::min(errors[(2 * index + 1) * errors.size() / (2 * count)], 1e38)));
    return profile;
}

} // namespace

Metrics measure(const Predictions& predictions, const Samples& samples, const Table& table, const Encoding& encoding)
{
    Metrics metrics{.rows = samples.rowCount()};
    if (encoding.task == Task::Classification) {
        double right = 0;
        double surprise = 0;
        bool areProbabilities = true;
        metrics.classes.resize(predictions.width);
        for (std::size_t row = 0; row < metrics.rows; ++row) {
            const auto truth = std::span(samples.targets).subspan(row * predictions.width, predictions.width);
            if (const auto level = std::ranges::find(truth, 1.0F); level != truth.end())
                ++metrics.classes[level - truth.begin()].rows;
            const auto values = predictions.row(row);
            areProbabilities &=
                !(std::abs(std::reduce(values.begin(), values.end()) - 1) > 1e-4) && !(std::ranges::min(values) < 0);
            surprise -= std::log(std::fmax(std::inner_product(truth.begin(), truth.end(), values.begin(), 0.0), 1e-7));
            if (const auto predicted = predictions.classOf(row)) {
                ++metrics.classes[*predicted].predicted;
                metrics.classes[*predicted].right += truth[*predicted] > 0 ? 1 : 0;
                right += truth[*predicted];
            }
        }
        metrics.logLoss = areProbabilities ? surprise / static_cast<double>(metrics.rows) : notMeasured;
        metrics.accuracy = right / static_cast<double>(metrics.rows);
        if (predictions.leastInSet)
            metrics.coverage = {coverageOf(predictions, samples, nullptr, 0)};
        return metrics;
    }

    const ColumnMatch match = matchColumns(table, encoding, TargetUse::Require);
    ErrorSums overall;
    for (std::size_t index = 0; index < match.targets.size(); ++index) {
        const BoundFeature& target = match.targets[index];
        const double mean = meanOfTarget(target, samples);
        ErrorSums own;
        for (std::size_t row = 0; row < metrics.rows; ++row) {
            for (ErrorSums* sums : {&own, &overall})
                sums->add(target.feature(), predictions.row(row)[index], target.number(samples.tableRows[row]), mean);
        }
        metrics.targets.push_back(own.errors());
        if (predictions.ends)
            metrics.coverage.push_back(coverageOf(predictions, samples, &target, index));
    }
    metrics.overall = overall.errors();
    return metrics;
}

Metrics measureUnseen(const Predictions& predictions, const Samples& samples, const Table& table,
                      const Encoding& encoding)
{
    Metrics metrics = measure(predictions, samples, table, encoding);
    for (std::vector<double>& errors : residualsOf(predictions, samples, table, encoding))
        metrics.profiles.push_back(profileOf(std::move(errors)));
    return metrics;
}

std::vector<std::vector<double>> residualsOf(const Predictions& predictions, const Samples& samples, const Table& table,
                                             const Encoding& encoding)
{
    std::vector residuals(encoding.targets.size(), std::vector<double>(samples.rowCount()));
    if (encoding.task == Task::Classification) {
        for (std::size_t row = 0; row < samples.rowCount(); ++row) {
            const std::optional<std::size_t> predicted = predictions.classOf(row);
            residuals[0][row] = predicted && samples.targets[row * predictions.width + *predicted] > 0 ? 0 : 1;
        }
        return residuals;
    }
    const ColumnMatch match = matchColumns(table, encoding, TargetUse::Require);
    for (std::size_t index = 0; index < residuals.size(); ++index) {
        const BoundFeature& target = match.targets[index];
        for (std::size_t row = 0; row < samples.rowCount(); ++row) {
            const double predicted = predictions.row(row)[index];
            residuals[index][row] = std::isfinite(predicted)
                                        ? target.feature().difference(target.number(samples.tableRows[row]), predicted)
                                        : HUGE_VAL;
        }
    }
    return residuals;
}

std::vector<double> constantPrediction(const Dataset& dataset)
{
    const Samples& samples = dataset.training;
    std::vector<double> values(dataset.encoding.predictionWidth());
    if (dataset.encoding.task == Task::Classification) {
        for (std::size_t i = 0; i < samples.targets.size(); ++i)
            values[i % values.size()] += samples.targets[i];
        for (double& value : values)
            value /= static_cast<double>(samples.rowCount());
    } else {
        std::ranges::transform(matchColumns(*dataset.table, dataset.encoding, TargetUse::Require).targets,
                               values.begin(),
                               [&](const BoundFeature& target) { return meanOfTarget(target, samples); });
    }
    return values;
}

} // namespace lehr
