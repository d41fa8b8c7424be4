#include "core/compute/apply_model.h"

#include "core/compute/free_run.h"
#include "core/compute/nearest_row.h"
#include "core/compute/network_outputs.h"
#include "core/compute/predictor.h"
#include "core/data/encode_table.h"

#include <fmt/format.h>
#include <limits>

namespace lehr {

namespace {

std::vector<bool> flagOutside(const Model& model, const Table& table)
{
    const ColumnMatch match = matchColumns(table, model.encoding, TargetUse::Ignore);
    std::vector<bool> flags(table.rowCount());
    InputValues values(match.inputs.size());
    for (std::size_t row = 0; row < flags.size(); ++row) {
        match.readInputs(row, values);
        flags[row] = model.domain.value().strangeness(model.encoding, values) > 1;
    }
    return flags;
}

Predictions runFreely(const Model& model, const Table& table, const EncodedTable& encoded, const std::stop_token& stop)
{
    const ColumnMatch match = matchColumns(table, model.encoding, TargetUse::Ignore);
    const FreeRun run(model.encoding, match, std::vector(table.rowCount(), true));
    Predictions predictions = run.predict(model, stop);
    predictions.warnings = encoded.warnings;
    std::erase_if(predictions.warnings,
                  [&](const Warning& warning) { return warning.code == "lost-history" && !run.rows().empty(); });
    if (const auto lost =
            std::ranges::find_if(run.rows(), [&](std::uint32_t row) { return !predictions.isPredicted(row); });
        lost != run.rows().end()) {
        predictions.warnings.push_back(
            {"lost-free-run", fmt::format("From row {} the free run has no value: it has overflowed, or an input "
                                          "before that row cannot be used.",
                                          *lost + 1)});
    }
    return predictions;
}

Predictions predictEachRow(const Model& model, const EncodedTable& encoded, std::optional<double> interval)
{
    Predictions predictions = Predictor(model).predict(encoded.samples);
    if (interval)
        addIntervals(predictions, model, encoded.samples, *interval);
    return inTableOrder(predictions, encoded);
}

std::vector<std::string> cellsAsTyped(const Column& column)
{
    if (column.asTyped.size() == column.values.size())
        return column.asTyped;
    std::vector<std::string> cells(column.values.size());
    std::ranges::transform(column.values, cells.begin(), [&](double value) { return column.text(value); });
    return cells;
}

} // namespace

Predictions applyModel(const Model& model, const Table& table, const PredictionRequest& request,
                       const Dataset* trainedOn, const std::stop_token& stop)
{
    const EncodedTable encoded = encodeTable(table, model.encoding, TargetUse::Ignore);
    Predictions predictions =
        request.runsFreely ? runFreely(model, table, encoded, stop) : predictEachRow(model, encoded, request.interval);
    for (const std::string& name : request.carried) {
        const Column& column = table.columns[resolveColumn(table, name)];
        predictions.carried.emplace_back(column.name, cellsAsTyped(column));
    }
    if (request.flagsOutside)
        predictions.areOutside = flagOutside(model, table);
    if (request.measuresDistances && trainedOn) {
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
