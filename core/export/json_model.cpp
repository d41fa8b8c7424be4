#include "core/data/column_units.h"
#include "core/export/stored_layer.h"
#include "core/export/writers.h"

#include <nlohmann/json.hpp>

namespace lehr {
namespace {

using ExportJson = nlohmann::ordered_json;

/// Version 1 has only numbers on a plain or a log scale. Others are given as expressions.
bool needsExpressions(const Transform& column)
{
    const Feature& feature = column.feature();
    return feature.flagsMissing || (!feature.isCategory() && !feature.isLog && !isLinear(feature));
}

ExportJson featuresAsJson(const std::vector<Transform>& columns)
{
    ExportJson list = ExportJson::array();
    TapePrinter printer(Language::Plain);
    for (const Transform& column : columns) {
        const Feature& feature = column.feature();
        ExportJson& entry = list.emplace_back(ExportJson{{"name", feature.name}});
        if (!unitOf(feature).empty())
            entry["unit"] = unitOf(feature);
        if (feature.isCategory()) {
            entry["levels"] = feature.levels;
            if (feature.isEmbedded)
                entry["embedded"] = true;
            continue;
        }
        entry["min"] = feature.minimum;
        entry["max"] = feature.maximum;
        if (feature.flagsMissing)
            entry["flags_missing"] = true;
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

ExportJson networkAsJson(const Topology& topology, const Weights& network)
{
    ExportJson layers = ExportJson::array();
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const StoredLayer stored(topology, network, layer);
        ExportJson& entry = layers.emplace_back(ExportJson{{"scale", shortestDouble(stored.scale)}});
        for (int unit = 0; unit < stored.width; ++unit)
            entry["weights"].push_back(numbersAsJson(stored.weightsOf(unit), !network.scales.empty()));
        entry["biases"] = numbersAsJson(stored.biases, false);
        if (!stored.inputScales.empty())
            entry["input_scales"] = numbersAsJson(stored.inputScales, false);
    }
    for (const std::span<const float> heights : heightsByCurve(topology, network))
        layers[0]["curve_heights"].push_back(numbersAsJson(heights, false));
    for (const std::span<const float> numbers : numbersByEmbedding(topology, network))
        layers[0]["embeddings"].push_back(numbersAsJson(numbers, false));
    return layers;
}

/// In the activation language, with any preset spelt out.
std::string spelledOut(const Expression& activation)
{
    const std::string text = TapePrinter(Language::Plain).printInline(activation.valueTape(), {"x"}).text;
    return text.size() <= maximumExpressionLength ? text : activation.text();
}

ExportJson groupAsJson(const NetworkGroup& group)
{
    const Topology& topology = group.topology;
    ExportJson json;
    if (!topology.stage.isEmpty())
        json["direct_inputs"] = topology.directInputs();
    for (const Curve& curve : topology.stage.curves)
        json["curves"].push_back(
            {{"input", curve.input}, {"knots", numbersAsJson(curve.knots, false)}, {"origin", curve.origin}});
    for (const Embedding& embedding : topology.stage.embeddings)
        json["embeddings"].push_back({{"input", embedding.input}, {"width", topology.stage.embeddingWidth}});
    for (const Layer& layer : topology.layers)
        json["layers"].push_back({{"width", layer.width}, {"activation", spelledOut(layer.activation)}});
    for (const Weights& network : group.members)
        json["networks"].push_back(networkAsJson(topology, network));
    return json;
}

} // namespace

std::string groupAsJsonText(const NetworkGroup& group)
{
    return groupAsJson(group).dump();
}

std::string writeJsonModel(const ExportPlan& plan)
{
    const Model& model = plan.model;
    ExportJson json;
    json["comment"] = plan.description;
    const bool hasGroups = model.groups.size() > 1 || model.hasInputStage();
    const bool isPlain = !hasGroups && plan.derived.empty() && !model.threshold && !model.lead().topology.hasInputScales
                         && std::ranges::none_of(plan.inputs, needsExpressions)
                         && std::ranges::none_of(plan.targets, needsExpressions);
    json["version"] = isPlain ? 1 : 2;
    json["name"] = plan.options.name;
    json["task"] = nameOf(model.encoding.task);
    json["clamp"] = plan.options.clamp;
    json["inputs"] = featuresAsJson(plan.inputs);
    TapePrinter printer(Language::Plain);
    for (const Code& code : plan.printDerived(printer, elementsOf("x{}", plan.inputs.size())))
        json["derived_neurons"].push_back(code.text);
    for (const Code& code : plan.printBoundVector(printer, elementsOf("u{}", model.encoding.inputWidth())))
        json["bound_neurons"].push_back(code.text);
    json["targets"] = featuresAsJson(plan.targets);
    json["softmax"] = model.lead().topology.softmax;
    if (model.threshold)
        json["threshold"] = *model.threshold;
    json["weight_format"] = nameOf(model.format);
    if (!hasGroups)
        json.update(groupAsJson(model.lead()));
    for (std::size_t index = 0; hasGroups && index < model.groups.size(); ++index)
        json["groups"].push_back(groupAsJson(model.groups[index]));
    return json.dump(2, ' ', false, ExportJson::error_handler_t::replace) + '\n';
}

} // namespace lehr
