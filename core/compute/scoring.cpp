#include "core/compute/scoring.h"

#include "core/compute/network_outputs.h"
#include "core/compute/predictor.h"
#include "core/data/encode_table.h"
#include "core/model/linear_fit.h"

#include <fmt/format.h>

namespace lehr {
namespace {

Scores scoreWith(const std::function<Predictions(const Samples&)>& predict, const Dataset& dataset)
{
    Scores scores{measure(predict(dataset.training), dataset.training, *dataset.table, dataset.encoding)};
    if (dataset.heldOut.rowCount() > 0)
        scores.heldOut = measure(predict(dataset.heldOut), dataset.heldOut, *dataset.heldOutTable, dataset.encoding);
    return scores;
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
        dataset);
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
    return {scoreWith(predictConstant, dataset), score(fitLinearModel(dataset), dataset)};
}

Evaluation evaluateTable(const Model& model, const Table& table)
{
    const EncodedTable encoded = encodeTable(table, model.encoding, TargetUse::Require);
    if (encoded.samples.rowCount() == 0)
        throw InputError(fmt::format("{} has no row with the targets and inputs that scoring needs.", table.name));
    Predictions predictions = Predictor(model).predict(encoded.samples);
    addUsualIntervals(predictions, model, encoded.samples);
    return {measure(predictions, encoded.samples, table, model.encoding), encoded.warnings};
}

} // namespace lehr
