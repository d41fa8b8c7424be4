#include "app/results/run_json.h"

#include "core/model/names.h"

namespace lehr {
namespace {

Json errorsJson(const Errors& errors)
{
    return {{"rmse", errors.rmse}, {"mae", errors.mae}, {"max_error", errors.maxError}, {"r2", errors.r2}};
}

Json scoresJson(const Scores& scores, const Encoding& encoding)
{
    return {{"train", metricsJson(scores.training, encoding)},
            {"holdout", scores.heldOut ? metricsJson(*scores.heldOut, encoding) : Json()}};
}

Json answerJson(const Encoding& encoding, const Optimum& optimum, std::size_t row)
{
    const Predictions& predictions = optimum.predictions;
    Json json{{"inputs", inputsJson(encoding, optimum.rows[row])},
              {"predicted", {}},
              {"low", {}},
              {"high", {}},
              {"feasible", optimum.isFeasible},
              {"outside", predictions.areOutside->at(row)}};
    for (std::size_t output = 0; const std::string& name : outputLabels(encoding)) {
        json["predicted"][name] = predictions.row(row)[output];
        if (predictions.ends) {
            json["low"][name] = predictions.endsOf(row, output).first;
            json["high"][name] = predictions.endsOf(row, output).second;
        }
        ++output;
    }
    return json;
}

} // namespace

std::vector<std::string> hiddenActivations(const Topology& topology)
{
    std::vector<std::string> texts;
    for (std::size_t layer = 0; layer + 1 < topology.layers.size(); ++layer)
        texts.push_back(topology.layers[layer].activation.text());
    return texts;
}

std::vector<HistoryPoint> epochEnds(const Run& run)
{
    std::vector<HistoryPoint> ends;
    for (const HistoryPoint& point : run.history) {
        if (isBackpropagation(run.options.trainer) && point.round > (ends.empty() ? 0 : ends.back().round))
            ends.push_back(point);
    }
    return ends;
}

Json metricsJson(const Metrics& metrics, const Encoding& encoding)
{
    Json json{{"rows", metrics.rows}};
    if (!metrics.coverage.empty())
        json["coverage"] = metrics.coverage;
    if (encoding.task == Task::Classification) {
        json["accuracy"] = metrics.accuracy;
        json["log_loss"] = metrics.logLoss;
        const std::vector<std::string>& levels = encoding.targets.front().levels;
        for (std::size_t level = 0; level < metrics.classes.size() && level < levels.size(); ++level) {
            const ClassCounts& counts = metrics.classes[level];
            json["classes"].push_back({{"name", levels[level]},
                                       {"rows", counts.rows},
                                       {"recall", counts.recall()},
                                       {"precision", counts.precision()}});
        }
        return json;
    }
    json.update(errorsJson(metrics.overall));
    json["pooled"] = metrics.targets.size() > 1;
    for (std::size_t i = 0; i < metrics.targets.size() && i < encoding.targets.size(); ++i) {
        json["targets"].push_back({{"name", encoding.targets[i].name}});
        json["targets"].back().update(errorsJson(metrics.targets[i]));
    }
    return json;
}

Json runJson(const Run& run)
{
    const TrainingSummary& summary = run.summary;
    const Encoding& encoding = run.model.encoding;
    Json devices = Json::array();
    for (const DeviceShare& device : summary.devices)
        devices.push_back({{"id", device.id}, {"name", device.name}, {"share", device.share}, {"note", device.note}});

    Json json{{"outcome", nameOf(summary.outcome)},
              {"run", run.number},
              {"name", run.name},
              {"note", run.note},
              {"excluded_rows", summary.scores.excludedRows},
              {"task", nameOf(encoding.task)},
              {"targets", featureNames(encoding.targets)},
              {"inputs", featureNames(encoding.inputs)},
              {"shape", run.model.lead().topology.shape()},
              {"activations", hiddenActivations(run.model.lead().topology)},
              {"weights", run.model.weightCount()}};
    json.update(scoresJson(summary.scores, encoding));
    json.update({{"baselines",
                  {{"constant", scoresJson(summary.baselines.constant, encoding)},
                   {"linear", scoresJson(summary.baselines.linear, encoding)}}},
                 {"split", nameOf(run.rows.split)},
                 {"method", summary.method},
                 {"recipe", summary.recipe},
                 {"members", run.model.networkCount()},
                 {"candidates", Json::array()},
                 {"learned", Json::array()},
                 {"validation", summary.validation ? metricsJson(*summary.validation, encoding) : Json()},
                 {"loss", nameOf(summary.loss)},
                 {"weight_decay", summary.weightDecay},
                 {"population", summary.population},
                 {"rounds", summary.rounds},
                 {"seconds", summary.seconds},
                 {"build_seconds", summary.buildSeconds},
                 {"evaluations", summary.evaluations},
                 {"devices", devices}});
    if (encoding.lookback)
        json.update({{"lags", encoding.lookback.lags}, {"horizon", encoding.lookback.horizon}});
    if (summary.baselines.persistence)
        json["baselines"]["persistence"] = scoresJson(*summary.baselines.persistence, encoding);
    if (summary.freeRun)
        json["free_run"] = {{"model", metricsJson(summary.freeRun->model, encoding)},
                            {"linear", metricsJson(summary.freeRun->linear, encoding)}};
    for (const auto& [layer, name, value] : learnedValues(run.model))
        json["learned"].push_back({{"layer", layer + 1}, {"name", name}, {"value", value}});
    for (const auto& [recipe, validation, members] : summary.candidates)
        json["candidates"].push_back({{"recipe", recipe}, {"validation", validation}, {"members", members}});
    for (const HistoryPoint& point : run.history) {
        if (point.phase == Phase::Pretraining)
            json["reconstruction_errors"].push_back(point.reconstructionError);
    }
    for (const HistoryPoint& end : epochEnds(run)) {
        json["epochs"].push_back(
            {{"epoch", end.round}, {"seconds", end.seconds}, {"loss", end.spreadLow}, {"accuracy", end.accuracy}});
    }
    return json;
}

Json chipCostJson(const ChipCost& cost)
{
    return {{"flash_bytes", cost.flashBytes}, {"ram_bytes", cost.ramBytes}, {"cycles", cost.cycles}};
}

Json inputsJson(const Encoding& encoding, const InputValues& row)
{
    Json json;
    for (std::size_t index = 0; const Feature& input : encoding.inputs) {
        const double value = row[index++];
        json[input.name] = input.isCategory() ? Json(valueText(input, value)) : Json(value);
    }
    return json;
}

Json optimumJson(const Encoding& encoding, const Optimum& optimum)
{
    Json json = answerJson(encoding, optimum, optimum.rows.size() / 2);
    for (std::size_t row = 0; optimum.goals.size() > 1 && row < optimum.rows.size(); ++row)
        json["trade_off"].push_back(answerJson(encoding, optimum, row));
    return json;
}

Json assessmentJson(const Assessment& assessment, const Encoding& encoding)
{
    Json json = metricsJson(assessment.metrics, encoding);
    json.update({{"excluded_rows", assessment.excludedRows},
                 {"trained_rows", assessment.trainedRows},
                 {"drifted", false},
                 {"moved_inputs", Json::array()}});
    if (const std::optional<Drift>& drift = assessment.drift) {
        json["drifted"] = drift->hasDrifted ? Json(*drift->hasDrifted) : Json();
        json["new_rows"] = metricsJson(drift->metrics, encoding);
        for (const auto& [name, change] : drift->movedInputs)
            json["moved_inputs"].push_back({{"name", name}, {"change", change}});
    }
    return json;
}

Json exportJson(const Export& exported, const ExportOptions& options)
{
    Json json{{"format", nameOf(options.format)},
              {"name", options.name},
              {"bytes", exported.weightBytes},
              {"multiply_adds", exported.multiplyAdds}};
    if (const auto& integers = exported.integers)
        json.update({{"input_scales", integers->inputScales},
                     {"input_offsets", integers->inputOffsets},
                     {"output_scales", integers->outputScales},
                     {"output_offsets", integers->outputOffsets},
                     {"max_error", integers->maxError}});
    if (exported.cost)
        json.update(chipCostJson(*exported.cost));
    return json;
}

} // namespace lehr
