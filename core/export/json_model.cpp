#include "core/export/stored_layer.h"
#include "core/export/writers.h"

#include <nlohmann/json.hpp>

namespace lehr {
namespace {

using ExportJson = nlohmann::ordered_json;

/// Version 1 has only numbers on a plain or a log scale. Others are given as expressions.
bool needsExpressions(const Transform& column)
{
    return !column.feature().isCategory() && !column.feature().isLog && !isLinear(column.feature());
}

ExportJson featuresAsJson(const std::vector<Transform>& columns)
{
    ExportJson list = ExportJson::array();
    TapePrinter printer(Language::Plain);
    for (const Transform& column : columns) {
        const Feature& feature = column.feature();
        ExportJson& entry = list.emplace_back(ExportJson{{"name", feature.name}});
        if (feature.isCategory()) {
            entry["levels"] = feature.levels;
            continue;
        }
        entry["min"] = feature.minimum;
        entry["max"] = feature.maximum;
        if (needsExpressions(column)) {
            for (const Neuron& neuron : column.neurons())
                entry["neurons"].push_back(printer.printInline(neuron.tape, {"x"}).text);
            entry["value"] = printer.printInlineOf(column.inverse(), std::array{Code{"u"}, Code{"v"}}).text;
            continue;
        }
        entry["log"] = feature.isLog;
        entry["offset"] = feature.offset;
        entry["scale"] = feature.scale;
    }
    return list;
}

ExportJson numbersAsJson(std::span<const float> values, bool areWhole)
{
    ExportJson list = ExportJson::array();
    for (const float value : values)
        list.push_back(areWhole ? ExportJson(static_cast<int>(value)) : ExportJson(shortestDouble(value)));
    return list;
}

ExportJson networkAsJson(const Model& model, std::size_t member)
{
    ExportJson layers = ExportJson::array();
    for (std::size_t layer = 0; layer < model.topology.layers.size(); ++layer) {
        const StoredLayer stored(model, member, layer);
        ExportJson& entry = layers.emplace_back(ExportJson{{"scale", shortestDouble(stored.scale)}});
        for (int unit = 0; unit < stored.width; ++unit)
            entry["weights"].push_back(numbersAsJson(stored.weightsOf(unit), model.format != WeightFormat::Float));
        entry["biases"] = numbersAsJson(stored.biases, false);
        if (!stored.inputScales.empty())
            entry["input_scales"] = numbersAsJson(stored.inputScales, false);
    }
    return layers;
}

/// In the activation language, with any preset spelt out.
std::string spelledOut(const Expression& activation)
{
    const std::string text = TapePrinter(Language::Plain).printInline(activation.valueTape(), {"x"}).text;
    return text.size() <= maximumExpressionLength ? text : activation.text();
}

} // namespace

std::string writeJsonModel(const ExportPlan& plan)
{
    const Model& model = plan.model;
    ExportJson json;
    json["comment"] = plan.description;
    const bool isPlain = !model.topology.hasInputScales && std::ranges::none_of(plan.inputs, needsExpressions)
                         && std::ranges::none_of(plan.targets, needsExpressions);
    json["version"] = isPlain ? 1 : 2;
    json["name"] = plan.options.name;
    json["task"] = nameOf(model.encoding.task);
    json["clamp"] = plan.options.clamp;
    json["inputs"] = featuresAsJson(plan.inputs);
    json["targets"] = featuresAsJson(plan.targets);
    for (const Layer& layer : model.topology.layers)
        json["layers"].push_back({{"width", layer.width}, {"activation", spelledOut(layer.activation)}});
    json["softmax"] = model.topology.softmax;
    json["weight_format"] = nameOf(model.format);
    for (std::size_t member = 0; member < model.members.size(); ++member)
        json["networks"].push_back(networkAsJson(model, member));
    return json.dump(2, ' ', false, ExportJson::error_handler_t::replace) + '\n';
}

} // namespace lehr
