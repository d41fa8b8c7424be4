#include "core/compute/scoring.h"

#include "core/compute/free_run.h"
#include "core/compute/network_outputs.h"
#include "core/compute/predictor.h"
#include "core/data/encode_table.h"
#include "core/model/linear_fit.h"

#include <fmt/format.h>

namespace lehr {
namespace {

Scores scoreWith(const std::function<Predictions(const Samples&)>& predict, const Dataset& dataset,
                 decltype(&measure) measureHeldOut = measure)
{
    Scores scores{measure(predict(dataset.training), dataset.training, *dataset.table, dataset.encoding)};
    if (dataset.heldOut.rowCount() > 0)
        scores.heldOut =
            measureHeldOut(predict(dataset.heldOut), dataset.heldOut, *dataset.heldOutTable, dataset.encoding);
    scores.excludedRows = dataset.excludedRows;
    return scores;
}

Predictions lastKnownValues(const Samples& samples, const Table& table, const Encoding& encoding)
{
    const ColumnMatch match = matchColumns(table, encoding, TargetUse::Ignore);
    Predictions predictions{.width = static_cast<std::size_t>(encoding.predictionWidth())};
    for (const std::uint32_t row : samples.tableRows) {
        for (const Feature& target : encoding.targets) {
            const BoundFeature& last = match.inputs[encoding.lookback.sourceOf(target) * encoding.lookback.lags];
            for (int level = 0; level < target.levelCount(); ++level)
                predictions.values.push_back(level == last.level(row) ? 1 : 0);
            if (!target.isCategory())
                predictions.values.push_back(last.number(row));
        }
    }
    return predictions;
}

/// On those of the wanted rows that have their targets.
Metrics measureFreeRun(const Model& model, const Table& table, const ColumnMatch& match,
                       const std::vector<bool>& isWanted)
{
    const FreeRun run(model.encoding, match, isWanted);
    const Predictions all = run.predict(model);
    const Samples samples = encodeRows({.targets = match.targets}, {model.encoding.task, {}, model.encoding.targets},
                                       run.rows(), RangeCheck::Off)
                                .samples;
    Predictions predictions{.width = all.width, .threshold = all.threshold};
    for (const std::uint32_t row : samples.tableRows)
        std::ranges::copy(all.row(row), std::back_inserter(predictions.values));
    return samples.rowCount() == 0 ? Metrics() : measure(predictions, samples, table, model.encoding);
}

} // namespace

Scores score(const Model& model, const Dataset& dataset)
{
    // Stop waits for these scores, and so must not wait for a device's kernel.
    Predictor predictor(model, Predictor::Devices::HostOnly);
    return scoreWith(
        [&](const Samples& samples) {
            Predictions predictions = predictor.predict(samples);
            if (&samples == &dataset.heldOut)
                addUsualIntervals(predictions, model, samples);
            return predictions;
        },
        dataset, measureUnseen);
}

Baselines scoreBaselines(const Dataset& dataset)
{
    const std::vector<double> constant = constantPrediction(dataset);
    const auto predictConstant = [&](const Samples& samples) {
        Predictions predictions{.width = constant.size()};
        for (std::size_t row = 0; row < samples.rowCount(); ++row)
            predictions.values.insert(predictions.values.end(), constant.begin(), constant.end());
        return predictions;
    };
    const Model linear = fitLinearModel(dataset);
    const auto predictLinear = [&](const Samples& samples) {
        return Predictor(linear, Predictor::Devices::HostOnly).predict(samples);
    };
    Baselines baselines{scoreWith(predictConstant, dataset), scoreWith(predictLinear, dataset)};
    const auto predictLast = [&](const Samples& samples) {
        return lastKnownValues(samples, &samples == &dataset.heldOut ? *dataset.heldOutTable : *dataset.table,
                               dataset.encoding);
    };
    if (dataset.encoding.lookback)
        baselines.persistence = scoreWith(predictLast, dataset);
    return baselines;
}

std::vector<bool> freeRunRows(const Dataset& dataset, const Timeline& timeline)
{
    constexpr std::size_t mostRows = 5000;
    const bool holdsOut = dataset.heldOut.rowCount() > 0;
    std::vector<bool> isWanted(timeline.rows().size());
    std::vector<bool> endsRun(isWanted.size());
    for (const std::uint32_t row : (holdsOut ? dataset.heldOut : dataset.training).tableRows)
        isWanted[row] = true;
    for (std::size_t index = 0;
         holdsOut && dataset.heldOutTable == dataset.table && index < dataset.training.rowCount(); ++index)
        endsRun[dataset.training.tableRows[index]] = true;
    // It runs on through rows that lack a target, rather than start again from the truth.
    for (std::size_t count = 0; const std::uint32_t row : timeline.rows()) {
        const bool goesOn = timeline.depth(row) > 0 && isWanted[timeline.earlier(row, 1)] && !endsRun[row];
        isWanted[row] = (isWanted[row] || goesOn) && count < mostRows;
        count += isWanted[row] ? 1 : 0;
    }
    return isWanted;
}

std::optional<FreeRunScores> scoreFreeRun(const Model& model, const Dataset& dataset)
{
    if (!model.encoding.lookback)
        return std::nullopt;
    const Table& table = dataset.heldOut.rowCount() > 0 ? *dataset.heldOutTable : *dataset.table;
    const ColumnMatch match = matchColumns(table, model.encoding, TargetUse::Require);
    const std::vector<bool> isWanted = freeRunRows(dataset, *match.timeline);
    return FreeRunScores{measureFreeRun(model, table, match, isWanted),
                         measureFreeRun(fitLinearModel(dataset), table, match, isWanted)};
}

Evaluation evaluateTable(const Model& model, const Table& table, const std::vector<bool>& isWanted, bool runsFreely)
{
    const EncodedTable encoded = encodeTable(table, model.encoding, TargetUse::Require, isWanted);
    if (encoded.samples.rowCount() == 0)
        throw InputError(fmt::format("{} has no row with the targets and inputs that scoring needs.", table.name));
    if (runsFreely) {
        const ColumnMatch match = matchColumns(table, model.encoding, TargetUse::Require);
        return {measureFreeRun(model, table, match, isWanted), match.warnings};
    }
    Predictions predictions = Predictor(model).predict(encoded.samples);
    addUsualIntervals(predictions, model, encoded.samples);
    return {measureUnseen(predictions, encoded.samples, table, model.encoding), encoded.warnings,
            encoded.samples.tableRows};
}

} // namespace lehr
