#include "core/compute/apply_model.h"

#include "core/compute/nearest_row.h"
#include "core/compute/predictor.h"
#include "core/data/encode_table.h"

#include <limits>

namespace lehr {

Predictions applyModel(const Model& model, const Table& table, const Dataset* trainedOn, const std::stop_token& stop)
{
    const EncodedTable encoded = encodeTable(table, model.encoding, TargetUse::Ignore);
    Predictions predictions = inTableOrder(Predictor(model).predict(encoded.samples), encoded);
    if (trainedOn) {
        const std::vector<double> distances =
            distancesToNearest(withoutEmbedded(trainedOn->training, model.encoding),
                               withoutEmbedded(encoded.samples, model.encoding), stop);
        predictions.distances.emplace(table.rowCount(), std::numeric_limits<double>::quiet_NaN());
        for (std::size_t row = 0; row < distances.size(); ++row)
            (*predictions.distances)[encoded.samples.tableRows[row]] = distances[row];
    }
    return predictions;
}

} // namespace lehr
